package changelog

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Category is a kind as it is shown. Categories sort by Rank, then by Key.
type Category struct {
	Key, Title string
	Rank       int
	Retires    bool // it holds removals or deprecations
}

// The categories that no label leads to. Notes without a kind are Uncategorized
// only where no kind takes them in; ask [Taxonomy.FirstKind].
var (
	ActionRequired = Category{Key: "action-required", Title: "Action required", Rank: -1}
	Uncategorized  = Category{Key: "notable", Title: "Other changes", Rank: 2 * unknownRank}
)

// unknownRank puts the labels that no kind has after all kinds but the closing ones.
const unknownRank = 1 << 20

// Compare orders categories as a release page does.
func (c Category) Compare(d Category) int {
	return cmp.Or(cmp.Compare(c.Rank, d.Rank), strings.Compare(c.Key, d.Key))
}

// A Taxonomy knows what a project's labels mean and how they are shown.
type Taxonomy struct {
	kinds     map[string]Category // by label key
	noKind    Category
	former    *Taxonomy // of the kinds that were once in force, or nil
	teamLabel string
	teamNames map[string]string // by label key
	// shownNames remembers TeamName by label. Pages ask for the same few names
	// for every note, which is 3% of a large build without it.
	shownNames sync.Map
}

// NewTaxonomy applies the config's kinds and team names.
func NewTaxonomy(config *Config) *Taxonomy {
	c := config.Preset.conventions()
	if config.Kinds != nil {
		c = conventions{kinds: config.Kinds, noKind: c.noKind}
	}
	t := newTaxonomy(c)
	t.teamLabel = config.TeamLabel()
	for label, name := range config.Teams.Names {
		t.teamNames[LabelKey(label)] = name
	}
	return t
}

func newTaxonomy(c conventions) *Taxonomy {
	t := &Taxonomy{kinds: map[string]Category{}, noKind: Uncategorized, teamNames: map[string]string{}}
	for rank, kind := range c.kinds {
		if rank >= len(c.kinds)-c.closingKinds {
			rank += unknownRank
		}
		t.addKind(kind, rank)
	}
	t.noKind.Title = c.noKind
	if t.Knows(c.noKind) {
		t.noKind = t.Kind(c.noKind)
	}
	if c.formerKinds != nil {
		t.former = newTaxonomy(conventions{kinds: c.formerKinds})
	}
	for _, kind := range c.formerKinds {
		t.kinds[LabelKey(kind.Title)] = t.Kind(kind.Labels[0])
	}
	return t
}

// addKind leaves a label that two kinds have with the first.
func (t *Taxonomy) addKind(kind Kind, rank int) {
	labels := append(slices.Clone(kind.Labels), kind.Title)
	category := Category{
		Key:     LabelKey(labels[0]),
		Title:   kind.Title,
		Rank:    rank,
		Retires: slices.ContainsFunc(labels, isRemovalOrDeprecation),
	}
	for _, label := range labels {
		if !t.Knows(label) {
			t.kinds[LabelKey(label)] = category
		}
	}
}

func isRemovalOrDeprecation(label string) bool {
	key := LabelKey(label)
	return strings.HasPrefix(key, "remov") || strings.HasPrefix(key, "deprecat")
}

// Knows reports whether label names one of the project's kinds.
func (t *Taxonomy) Knows(label string) bool {
	_, ok := t.kinds[LabelKey(label)]
	return ok
}

// FormerKeys returns the keys of the other headings that a group's notes once
// stood under. Links to those are still about.
func (t *Taxonomy) FormerKeys(g Group) []string {
	if t.former == nil || g.Category == ActionRequired {
		return nil
	}
	keys := map[string]bool{}
	for _, n := range g.Notes {
		keys[t.former.FirstKind(n.Note).Key] = true
	}
	delete(keys, g.Key)
	return slices.Sorted(maps.Keys(keys))
}

// Adopt returns a label that the project's kinds know: the label itself, or
// else one of its synonyms among the DefaultKinds. Where the config lists
// "fixed", "bug" becomes that. Without one, it returns the label and false.
func (t *Taxonomy) Adopt(label string) (string, bool) {
	if t.Knows(label) {
		return label, true
	}
	for _, synonym := range Synonyms(label) {
		if t.Knows(synonym) {
			return synonym, true
		}
	}
	return label, false
}

// Kind returns the category of a label. An unknown label gets its own.
func (t *Taxonomy) Kind(label string) Category {
	key := LabelKey(label)
	if category, ok := t.kinds[key]; ok {
		return category
	}
	return Category{Key: key, Title: TitleOf(label), Rank: unknownRank}
}

// Kinds yields each category of a note once. There is at least one.
func (t *Taxonomy) Kinds(n *Note) iter.Seq[Category] {
	return func(yield func(Category) bool) {
		if len(n.Kinds) == 0 {
			yield(t.noKind)
		}
		seen := map[string]bool{}
		for _, label := range n.Kinds {
			category := t.Kind(label)
			if !seen[category.Key] && !yield(category) {
				return
			}
			seen[category.Key] = true
		}
	}
}

// FirstKind returns the category of a note that a page has first.
func (t *Taxonomy) FirstKind(n *Note) Category {
	if len(n.Kinds) == 0 {
		return t.noKind
	}
	first := t.Kind(n.Kinds[0])
	for _, label := range n.Kinds[1:] {
		if category := t.Kind(label); category.Compare(first) < 0 {
			first = category
		}
	}
	return first
}

// Category returns the one heading that a note is listed under.
func (t *Taxonomy) Category(n *Note) Category {
	if n.ActionRequired {
		return ActionRequired
	}
	return t.FirstKind(n)
}

// KindTitle returns the title of a note's first kind, or nothing if it states none.
func (t *Taxonomy) KindTitle(n *Note) string {
	if len(n.Kinds) == 0 {
		return ""
	}
	return t.FirstKind(n).Title
}

// Label returns the words that go before a note where no heading explains it:
// "Removed (server):". It returns nothing for a note with neither kind nor area.
func (t *Taxonomy) Label(n *Note, translate func(title string) string) string {
	kind := translate(t.KindTitle(n))
	areas := strings.Join(n.Areas, ", ")
	switch {
	case kind == "" && areas == "":
		return ""
	case kind == "" || areas == "":
		return kind + areas + ":"
	}
	return kind + " (" + areas + "):"
}

// TeamName returns how a team is shown, without the label: "API Machinery".
func (t *Taxonomy) TeamName(label string) string {
	if name, ok := t.shownNames.Load(label); ok {
		return name.(string)
	}
	name := cmp.Or(t.teamNames[LabelKey(label)], TitleOf(label))
	t.shownNames.Store(label, name)
	return name
}

// Teams names teams as a phrase: "SIG API Machinery, Apps and Node".
func (t *Taxonomy) Teams(labels []string, and string) string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = t.TeamName(label)
	}
	slices.SortFunc(names, compareFolded)
	phrase := JoinNames(slices.Compact(names), and)
	if len(names) == 0 || t.teamLabel == "" {
		return phrase
	}
	return t.teamLabel + " " + phrase
}
