package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/forge"
	"changesite/internal/render/urls"
)

// Input is all that an index is made from.
type Input struct {
	Config  *changelog.Config
	History *changelog.History
	Words   Words
	// Plain returns the words that a reader sees in a Markdown text.
	Plain func(markdown string) string

	// These are set for each of several products.
	Component *Component
	Folder    urls.Root
}

// A Component is one of several products that are searched together.
type Component struct {
	Key   string `json:"key"` // its value of the ComponentFacet
	Title string `json:"title"`
}

// NewComponent returns the Component that filters know by a name.
func NewComponent(name, title string) *Component { return &Component{changelog.LabelKey(name), title} }

// Build indexes the notes, prose and downloads of one or more histories. Where
// results rank alike, the one of the higher release is shown first; among
// several histories, that of the newer.
func Build(inputs ...Input) (*Index, error) {
	all := newCollection()
	if len(inputs) == 1 {
		x := newIndexer(inputs[0], all)
		for _, r := range slices.Backward(x.history.Releases) {
			x.addRelease(r)
			all.endRelease(x.history.Line(r).Name())
		}
	} else {
		all.addComponents(inputs)
	}
	index, err := encode(all.takeNumbered(), all.shortcuts)
	if err != nil {
		return nil, err
	}
	for _, in := range inputs {
		index.Manifest.describe(in)
	}
	return index, nil
}

// A collection is what the indexers of a site have found.
type collection struct {
	results   []*Result // of the release that is being added
	lines     []releaseLine
	lineName  string // of the last of the lines
	shortcuts []shortcut
	byFacetID map[facetID]*Facet
	shared    changelog.SharedChanges[*Result]
}

func newCollection() *collection { return &collection{byFacetID: map[facetID]*Facet{}} }

// endRelease moves the results that were just added into a line.
func (c *collection) endRelease(lineName string) {
	if len(c.lines) == 0 || lineName != c.lineName {
		c.lineName = lineName
		c.lines = append(c.lines, nil)
	}
	last := len(c.lines) - 1
	c.lines[last] = append(c.lines[last], c.results)
	c.results = nil
}

// takeNumbered lets go of the results, so that each is freed once it is encoded.
func (c *collection) takeNumbered() []*Result {
	results := number(c.lines)
	c.lines = nil
	return results
}

func (c *collection) addComponents(inputs []Input) {
	indexers := make([]*indexer, len(inputs))
	histories := make([]*changelog.History, len(inputs))
	for i, in := range inputs {
		indexers[i] = newIndexer(in, c)
		histories[i] = in.History
	}
	for _, r := range changelog.Interleave(histories) {
		indexers[r.Component].addRelease(r.Release)
		c.endRelease("") // they come by date, which makes one line
	}
	c.shared = changelog.SharedChanges[*Result]{} // so that each result is freed once it is encoded
}

// An indexer turns one product's releases into results. What several releases
// say is one result with several locations.
type indexer struct {
	*collection
	history   *changelog.History
	taxonomy  *changelog.Taxonomy
	forge     forge.Links
	words     Words
	facets    *Facets
	plain     func(string) string
	latest    *changelog.Release
	component *Component
	folder    urls.Root

	changes map[*changelog.Release][]changelog.Change
	byKey   map[string]*Result // see prose.key
}

type facetID struct{ name, key string }

func newIndexer(in Input, all *collection) *indexer {
	taxonomy := changelog.NewTaxonomy(in.Config)
	return &indexer{
		history:    in.History,
		taxonomy:   taxonomy,
		facets:     NewFacets(taxonomy, in.Words),
		forge:      forge.For(in.Config),
		words:      in.Words,
		plain:      in.Plain,
		latest:     in.History.Latest(),
		changes:    in.History.Changes(),
		byKey:      map[string]*Result{},
		collection: all,
		component:  in.Component,
		folder:     in.Folder,
	}
}

func (x *indexer) addRelease(r *changelog.Release) {
	x.shortcuts = append(x.shortcuts, newShortcut(r.Version.Number(), x.folder.Place(r.Version)))
	x.addSummary(r)
	x.addAdvisories(r)
	x.addSections(r)
	x.addDependencies(r)
	for _, change := range x.changes[r] {
		x.addChange(change)
	}
	x.addDownloads(r)
	x.addImages(r)
}

func (x *indexer) addLocation(result *Result, r *changelog.Release, anchor string) {
	result.Locations = append(result.Locations, Location{x.folder.Place(r.Version), anchor})
	if x.component != nil {
		x.addFacet(result, Facet{ComponentFacet, x.component.Key, x.component.Title})
	}
	line := x.history.Line(r).Name()
	x.addFacet(result, Facet{LineFacet, strings.ToLower(line), line})
}

func (x *indexer) addFacet(result *Result, facet Facet) {
	id := facetID{facet.Name, facet.Key}
	shared := x.byFacetID[id]
	if shared == nil {
		shared = new(facet)
		x.byFacetID[id] = shared
	}
	if !slices.Contains(result.Facets, shared) {
		result.Facets = append(result.Facets, shared)
	}
}

// resultFor returns the result that another component has for the same change, or else a new one.
func (x *indexer) resultFor(change changelog.Change) *Result {
	first := change[max(0, slices.IndexFunc(change, func(n changelog.ReleaseNote) bool { return n.ActionRequired }))]
	if x.component != nil {
		own := x.byFacetID[facetID{ComponentFacet, x.component.Key}]
		for _, result := range x.shared.Find(first.Note) {
			if !slices.Contains(result.Facets, own) {
				return result
			}
		}
	}
	result := &Result{PR: change[0].PR, Label: x.words.T(x.taxonomy.Category(first.Note).Title)}
	result.seed = cmp.Or(uint32(result.PR), hashOf(change[0].ID))
	if first.ActionRequired {
		result.Tone = "action"
	}
	x.results = append(x.results, result)
	if x.component != nil {
		x.shared.Add(first.Note, result)
	}
	return result
}

func (x *indexer) addChange(change changelog.Change) {
	result := x.resultFor(change)
	for i, n := range change {
		if i == 0 || n.Release != change[i-1].Release {
			x.addLocation(result, n.Release, n.ID)
		}
		text := x.plain(n.Text)
		wording := slices.IndexFunc(result.Wordings, func(w Wording) bool { return w.Text == text })
		if wording < 0 {
			wording = len(result.Wordings)
			result.Wordings = append(result.Wordings, Wording{Text: text, Location: len(result.Locations) - 1})
		}
		x.addCredits(&result.Wordings[wording], n.Note)
		for _, facet := range x.facets.Append(make([]Facet, 0, 8), n.Note) {
			x.addFacet(result, facet)
		}
	}
}

// addCredits adds to the credits that w has, as a backport has numbers of its own.
func (x *indexer) addCredits(w *Wording, n *changelog.Note) {
	for _, number := range append([]int{n.PR}, n.Related...) {
		if number != 0 {
			w.Credits = withWord(w.Credits, "#"+strconv.Itoa(number))
		}
	}
	for _, author := range n.Authors {
		if changelog.IsLogin(author) {
			author = "@" + author
		}
		w.Credits = withWord(w.Credits, author)
	}
	for _, issue := range n.Issues {
		label := x.forge.IssueCredit(issue).Label
		w.Credits = withWord(w.Credits, strings.TrimSpace(label+" "+issue.Title))
	}
	w.Keywords = withWord(w.Keywords, n.Commit)
}

// withWord adds a word to a list that is separated by spaces, unless it is there.
func withWord(words, word string) string {
	switch {
	case words == "":
		return word
	case word == "" || strings.Contains(" "+words+" ", " "+word+" "):
		return words
	}
	return words + " " + word
}

// addDownloads makes each hash lead to its file. Every release has much the
// same file names, so only those of the latest are searched.
func (x *indexer) addDownloads(r *changelog.Release) {
	anchors := make(urls.AnchorSet, len(r.Downloads))
	for _, group := range r.DownloadGroups() {
		for _, download := range group.Downloads {
			anchor := anchors.Download(download.Name)
			for _, hash := range download.Hashes() {
				x.addHash(hash.Hex, r, anchor, download.Name)
			}
			if r == x.latest {
				result := &Result{Label: x.words.T("Download"), Wordings: []Wording{{Title: download.Name}}}
				result.seed = hashOf(download.Name)
				x.addLocation(result, r, anchor)
				x.results = append(x.results, result)
			}
		}
	}
}

func (x *indexer) addImages(r *changelog.Release) {
	if len(r.Images) == 0 {
		return
	}
	anchor := urls.AnchorsOf(x.history.Cumulative(r)).Images
	for _, image := range r.Images {
		if _, hash, ok := strings.Cut(image.Digest, ":"); ok {
			x.addHash(hash, r, anchor, image.Name)
		}
	}
}

func (x *indexer) addHash(hash string, r *changelog.Release, anchor, name string) {
	place := x.folder.Place(r.Version)
	x.shortcuts = append(x.shortcuts, newShortcut(hash, place+" "+anchor+" "+name))
}
