package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/read/foreign/document/markup"
	"changesite/internal/read/foreign/document/meaning"
)

// headings are those that a file lists its notes under.
type headings struct {
	areUsed  bool    // most recent sections have some
	known    []chunk // in the order that sections have them
	sample   chunk   // for the form of a new one
	fileName string
	taxonomy *changelog.Taxonomy
}

func meaningOf(c chunk) meaning.Meaning { return meaning.Of(markup.Plain(c.text)) }

func listsNotes(c chunk) bool { return c.role == heading && meaningOf(c).Role == meaning.Changes }

func learnHeadings(f *file, sections []*section, taxonomy *changelog.Taxonomy) headings {
	const recent = 5
	h := headings{fileName: f.source.File, taxonomy: taxonomy}
	sections = changelog.Filter(sections, func(s *section) bool { return len(s.Notes) > 0 })
	with := 0
	for i, s := range sections {
		own := changelog.Filter(s.body, listsNotes)
		h.addKnown(own)
		if i < recent && len(own) > 0 {
			with++
		}
		if h.sample.lines == nil && len(own) > 0 {
			h.sample = own[0]
		}
	}
	h.evenOutLevels()
	h.areUsed = 2*with >= min(recent, len(sections))
	return h
}

// evenOutLevels gives all headings the sample's level, so that none comes to stand inside another.
func (h *headings) evenOutLevels() {
	for i, c := range h.known {
		if strings.HasPrefix(c.lines[0], "#") && strings.HasPrefix(h.sample.lines[0], "#") {
			h.known[i].lines = []string{h.sample.hashes() + " " + strings.TrimLeft(c.lines[0], "# ")}
		}
	}
}

// addKnown puts each of a section's headings that is new before the next one that is not.
func (h *headings) addKnown(own []chunk) {
	at := len(h.known)
	if len(own) > 0 && !slices.ContainsFunc(own, func(c chunk) bool { return h.index(c) >= 0 }) {
		// Nothing says where they go, so the project's order of kinds does.
		isLater := func(c chunk) bool { return h.category(c).Compare(h.category(own[0])) > 0 }
		if i := slices.IndexFunc(h.known, isLater); i >= 0 {
			at = i
		}
	}
	for _, c := range slices.Backward(own) {
		if i := h.index(c); i >= 0 {
			at = i
		} else {
			h.known = slices.Insert(h.known, at, c)
		}
	}
}

func (h *headings) category(c chunk) changelog.Category {
	m := meaningOf(c)
	return h.taxonomy.Category(&changelog.Note{Kinds: []string{m.Kind}, ActionRequired: m.ActionRequired})
}

// index returns the place of the known heading that means the same, or -1.
func (h *headings) index(c chunk) int {
	sought := meaningOf(c)
	return slices.IndexFunc(h.known, func(known chunk) bool { return meaningOf(known) == sought })
}

// rank orders headings as the file does, with new ones last.
func (h *headings) rank(c chunk) int {
	if i := h.index(c); i >= 0 {
		return i
	}
	return len(h.known)
}

// choose returns the heading, among some, that suits a note best.
func (h *headings) choose(among []chunk, n *changelog.Note) (chunk, bool) {
	category := h.taxonomy.FirstKind(n)
	isOwnLabel := func(label string) bool {
		return h.taxonomy.Kind(label).Key == category.Key && slices.Contains(n.Kinds, label)
	}
	for _, suits := range []func(meaning.Meaning) bool{
		func(m meaning.Meaning) bool { return m.ActionRequired && n.ActionRequired },
		func(m meaning.Meaning) bool { return m.Kind != "" && isOwnLabel(m.Kind) },
		func(m meaning.Meaning) bool { return m.Kind != "" && m.Kind != "enhancement" && h.is(m.Kind, category) },
		func(m meaning.Meaning) bool { return m.Kind != "" && h.is(m.Kind, category) },
		func(m meaning.Meaning) bool { return m.Kind == h.taxonomy.Bump(n)+"-changes" },
		func(m meaning.Meaning) bool { return m.Kind == meaning.KindOther && len(n.Kinds) == 0 },
		func(m meaning.Meaning) bool { return m.Kind == "" && !m.ActionRequired && !h.tellKindsApart(n) },
	} {
		if i := slices.IndexFunc(among, func(c chunk) bool { return suits(meaningOf(c)) }); i >= 0 {
			return among[i], true
		}
	}
	return chunk{}, false
}

// is reports whether a label belongs to a category.
func (h *headings) is(label string, category changelog.Category) bool {
	label, _ = h.taxonomy.Adopt(label)
	return h.taxonomy.Kind(label).Key == category.Key
}

// tellKindsApart reports whether a note's kind deserves a heading of its own, rather than one such as "Changes".
func (h *headings) tellKindsApart(n *changelog.Note) bool {
	return len(n.Kinds) > 0 && slices.ContainsFunc(h.known, func(c chunk) bool {
		return h.is(meaningOf(c).Kind, h.taxonomy.Kind("bug"))
	})
}

// of returns the heading for a note. It is false for one that goes under none.
func (h *headings) of(n *changelog.Note) (chunk, bool) {
	if !h.areUsed {
		return chunk{}, false
	}
	if c, ok := h.choose(h.known, n); ok {
		return chunk{role: heading, lines: c.lines, text: c.text}, true
	}
	if len(n.Kinds) == 0 {
		return chunk{}, false
	}
	return h.titled(h.taxonomy.FirstKind(n).Title), true
}

// titled returns a heading with other words, in the form that the file's have.
func (h *headings) titled(title string) chunk {
	old := strings.Trim(markup.Plain(h.sample.text), ":：[] ")
	if old == "" || !strings.Contains(h.sample.joined(), old) {
		return chunk{role: heading, lines: defaultHeading(h.fileName, 3, title), text: title}
	}
	if old == strings.ToUpper(old) && old != strings.ToLower(old) {
		title = strings.ToUpper(title)
	}
	before, after, _ := strings.Cut(h.sample.joined(), old)
	text := withoutEmoji(before) + title + strings.TrimRight(withoutEmoji(after), " ")
	return chunk{role: heading, lines: fitUnderlines(strings.Split(text, "\n"), h.sample.lines), text: title}
}

func withoutEmoji(text string) string {
	if !strings.ContainsFunc(text, markup.IsEmoji) {
		return text
	}
	before := text[:strings.IndexFunc(text, markup.IsEmoji)]
	return before + strings.TrimLeftFunc(text[len(before):], func(r rune) bool { return r == ' ' || markup.IsEmoji(r) })
}
