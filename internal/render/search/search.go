// Package search builds the static files that the browser searches.
//
// [Build] turns a history into results, and the results into an [Index].
//
// A query fetches the shards that hold its terms, ranks the results from those
// alone, and then fetches the text of the few that it shows. All files are JSON,
// which GitHub Pages compresses:
//
//	t….json  {"term": [document, occurrence, document, occurrence, ...], ...}
//	r….json  {"number": result, ...}
//	f….json  the facets of results, fetched once a filter is used
//
// Each of the three is a sorted table that is cut into files, so a prefix lies
// in few shards. The [Manifest] lists where each file starts, and a file is named
// after its start. A document is number*Stride+wording, written as the
// difference from the one before. An occurrence is position*8+[Form]. A
// shortcut is a term with its value after a space, and no occurrences.
//
// A new or edited note changes the shards of its own terms and little else:
// see numbers.go and cut.go.
package search

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"changesite/internal/parallel"
	"changesite/internal/render/urls"
)

// A Result is one thing to be found: a change, a section or a download.
type Result struct {
	PR       int       `json:"p,omitempty"`
	Label    string    `json:"l"`
	Tone     string    `json:"o,omitempty"` // a class name for the label
	Wordings []Wording `json:"w"`
	// Locations are where it is shown, the one to prefer first.
	Locations []Location `json:"a"`
	Facets    []*Facet   `json:"-"` // results that share a value share the pointer

	// The seed decides the number. It is a pull request or a hash, or 0 for prose, which so comes first.
	seed   uint32
	number int
}

// A Wording is one way in which releases put a result. A query must match within one.
type Wording struct {
	Title    string `json:"h,omitempty"`
	Text     string `json:"t,omitempty"`
	Credits  string `json:"c,omitempty"` // the result's own pull request comes first
	Location int    `json:"i,omitempty"` // the first of Locations that has this wording
	Keywords string `json:"-"`           // searched, but not shown
}

// A shortcut is found by its key alone, and needs no other file than its shard:
// a release by its number, or a download by its hash.
type shortcut string

func newShortcut(key, value string) shortcut { return shortcut(Fold(key) + " " + value) }

// A Location is a release, as [urls.Root.Place] names it, and an anchor on its page.
type Location [2]string

// An Index is the files of a search.
type Index struct {
	Manifest Manifest
	Files    []File
}

// A File is named relative to the Manifest's Folder.
type File struct {
	Name string
	Data []byte
}

// A Manifest is what the browser must know before it fetches anything.
type Manifest struct {
	Folder string `json:"folder"`
	// Stamp changes with the index. Requests carry it, so that no cache mixes two of them.
	Stamp string `json:"stamp"`
	// These are the starts of the files of each table.
	Shards  []string `json:"shards"`
	Results []string `json:"results"`
	Facets  []string `json:"facets"`
	Digits  int      `json:"digits"` // as a key, a result's number is padded to this length
	Stride  int      `json:"stride"`
	// Results mark these versions.
	Prereleases []string `json:"prereleases,omitempty"`
	Withdrawn   []string `json:"withdrawn,omitempty"`
	// Components are known by the folders that their locations start with.
	Components map[urls.Root]*Component `json:"components,omitempty"`
}

func (m *Manifest) describe(in Input) {
	for _, r := range in.History.Releases {
		switch {
		case r.Withdrawn != "":
			m.Withdrawn = append(m.Withdrawn, in.Folder.Place(r.Version))
		case r.Version.Prerelease():
			m.Prereleases = append(m.Prereleases, in.Folder.Place(r.Version))
		}
	}
	if in.Component == nil {
		return
	}
	if m.Components == nil {
		m.Components = map[urls.Root]*Component{}
	}
	m.Components[in.Folder] = in.Component
}

// The limits of a file. A slow link carries a shard or a file of results in a fraction of its round trip.
const (
	shardSize     = 20 << 10
	resultsSize   = 11 << 10
	facetsPerFile = 1536
)

// encode turns numbered results into files. It empties the slice as it goes,
// so that no result is held in two forms.
func encode(results []*Result, shortcuts []shortcut) (*Index, error) {
	manifest := Manifest{Folder: "data", Stride: 4}
	for _, r := range results {
		manifest.Stride = roomFor(len(r.Wordings), manifest.Stride)
		manifest.Digits = len(strconv.Itoa(r.number))
	}
	termSpans, shards := shard(invert(results, manifest.Stride, shortcuts))

	counts := make([]entry, len(results))
	sizes := make([]entry, len(results))
	for i, r := range results {
		key := fmt.Sprintf("%0*d", manifest.Digits, r.number)
		counts[i] = entry{key, 1}
		sizes[i] = entry{key, r.size()}
	}
	facetSpans := cut(counts, facetsPerFile)
	facets, err := encodeSpans("f", results, facetSpans, newFacetFile)
	if err != nil {
		return nil, err
	}
	resultSpans := cut(sizes, resultsSize)
	texts, err := encodeSpans("r", results, resultSpans, takeResults)
	if err != nil {
		return nil, err
	}

	files := slices.Concat(shards, facets, texts)
	manifest.Stamp = fingerprint(files)
	manifest.Shards = startsOf(termSpans)
	manifest.Facets = startsOf(facetSpans)
	manifest.Results = startsOf(resultSpans)
	return &Index{Manifest: manifest, Files: files}, nil
}

// size is the length of what compresses least in a result's JSON.
func (r *Result) size() int {
	size := 0
	for _, w := range r.Wordings {
		size += len(w.Title) + len(w.Text) + len(w.Credits)
	}
	for _, l := range r.Locations {
		size += len(l[0]) + len(l[1])
	}
	return size
}

// encodeSpans returns a file of a table for each span, with the content of its results as JSON.
func encodeSpans(table string, results []*Result, spans []span, content func([]*Result) any) ([]File, error) {
	type encoded struct {
		data []byte
		err  error
	}
	all := parallel.Map(spans, func(s span) encoded {
		data, err := json.Marshal(content(results[s.from:s.to]))
		return encoded{data, err}
	})
	files := make([]File, len(all))
	for i, file := range all {
		if file.err != nil {
			return nil, file.err
		}
		files[i] = File{spans[i].name(table), file.data}
	}
	return files, nil
}

// takeResults moves the results out of a span, so that they are freed once they are encoded.
func takeResults(results []*Result) any {
	byNumber := make(map[int]*Result, len(results))
	for _, r := range results {
		byNumber[r.number] = r
	}
	clear(results)
	return byNumber
}

func fingerprint(files []File) string {
	sum := crc32.NewIEEE()
	for _, file := range files {
		sum.Write(file.Data)
	}
	return hex.EncodeToString(sum.Sum(nil))
}
