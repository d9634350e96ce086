package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/read/foreign/document/markup"
	"changesite/internal/read/foreign/document/meaning"
)

// kindHeadings are those that a file lists its notes under, such as "Fixed" and "Breaking changes".
type kindHeadings struct {
	areUsed  bool    // most recent sections have some
	known    []chunk // in the order that sections have them
	sample   chunk   // whose markup a new one copies
	fileName string
	taxonomy *changelog.Taxonomy
}

func meaningOf(c chunk) meaning.Meaning { return meaning.Of(markup.Plain(c.text)) }

func isKindHeading(c chunk) bool { return c.isHeading() && meaningOf(c).Role == meaning.Changes }

func learnKindHeadings(f *file, sections []*section, taxonomy *changelog.Taxonomy) kindHeadings {
	const recentSections = 5
	h := kindHeadings{fileName: f.source.File, taxonomy: taxonomy}
	sections = changelog.Filter(sections, func(s *section) bool { return len(s.Notes) > 0 })
	for _, s := range sections {
		own := changelog.Filter(s.body, isKindHeading)
		if len(own) == 0 {
			continue
		}
		if h.sample.lines == nil {
			h.sample = own[0]
		}
		h.addKnown(own)
	}
	h.evenOutLevels()

	recent := atMost(recentSections, sections)
	withHeadings := count(recent, func(s *section) bool { return slices.ContainsFunc(s.body, isKindHeading) })
	h.areUsed = 2*withHeadings >= len(recent)
	return h
}

// evenOutLevels gives all headings the sample's level, so that none comes to stand inside another.
func (h *kindHeadings) evenOutLevels() {
	for i, c := range h.known {
		if strings.HasPrefix(c.lines[0], "#") && strings.HasPrefix(h.sample.lines[0], "#") {
			title := strings.TrimLeft(c.lines[0], "# ")
			h.known[i].lines = []string{strings.Repeat("#", h.sample.atxLevel()) + " " + title}
		}
	}
}

// addKnown puts each of a section's headings that is new before the next one that is not.
func (h *kindHeadings) addKnown(own []chunk) {
	at := len(h.known)
	if !slices.ContainsFunc(own, h.isKnown) {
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

func (h *kindHeadings) category(c chunk) changelog.Category {
	m := meaningOf(c)
	return h.taxonomy.Category(&changelog.Note{Kinds: []string{m.Kind}, ActionRequired: m.ActionRequired})
}

// index returns the place of the known heading that means the same, or -1.
func (h *kindHeadings) index(c chunk) int {
	sought := meaningOf(c)
	return slices.IndexFunc(h.known, func(known chunk) bool { return meaningOf(known) == sought })
}

func (h *kindHeadings) isKnown(c chunk) bool { return h.index(c) >= 0 }

// rank orders headings as the file does, with new ones last.
func (h *kindHeadings) rank(c chunk) int {
	if i := h.index(c); i >= 0 {
		return i
	}
	return len(h.known)
}

// forNote returns the heading that a note goes under in a body, which may not have it yet.
// It is false for a note that goes under none.
func (h *kindHeadings) forNote(n *changelog.Note, body []chunk) (chunk, bool) {
	present, isPresent := h.choose(changelog.Filter(body, isKindHeading), n)
	usual, hasUsual := h.usualFor(n)
	fileHasBetter := h.isKnown(usual) && meaningOf(usual) != meaningOf(present)
	if hasUsual && (!isPresent || fileHasBetter) {
		return usual, true
	}
	return present, isPresent
}

// usualFor returns the heading that other sections would have for a note, or else a new one for its kind.
func (h *kindHeadings) usualFor(n *changelog.Note) (chunk, bool) {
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

// choose returns the heading, among some, that suits a note best.
func (h *kindHeadings) choose(among []chunk, n *changelog.Note) (chunk, bool) {
	category := h.taxonomy.FirstKind(n)
	isOwnLabel := func(label string) bool {
		return h.taxonomy.Kind(label).Key == category.Key && slices.Contains(n.Kinds, label)
	}
	isOwnCategory := func(label string) bool { return label != "" && h.isOfCategory(label, category) }
	bestFirst := []func(meaning.Meaning) bool{
		// "Breaking changes".
		func(m meaning.Meaning) bool { return m.ActionRequired && n.ActionRequired },
		// The note's very label.
		func(m meaning.Meaning) bool { return m.Kind != "" && isOwnLabel(m.Kind) },
		// Another word for its kind, with "Features" before "Enhancements".
		func(m meaning.Meaning) bool { return isOwnCategory(m.Kind) && m.Kind != "enhancement" },
		func(m meaning.Meaning) bool { return isOwnCategory(m.Kind) },
		// "Minor Changes", as Changesets writes.
		func(m meaning.Meaning) bool { return m.Kind == h.taxonomy.Bump(n)+"-changes" },
		// "Other".
		func(m meaning.Meaning) bool { return m.Kind == meaning.KindOther && len(n.Kinds) == 0 },
		// "Changes".
		func(m meaning.Meaning) bool { return m.Kind == "" && !m.ActionRequired && !h.deservesOwnHeading(n) },
	}
	for _, suits := range bestFirst {
		if c, ok := first(among, func(c chunk) bool { return suits(meaningOf(c)) }); ok {
			return c, true
		}
	}
	return chunk{}, false
}

// isOfCategory reports whether a label belongs to a category.
func (h *kindHeadings) isOfCategory(label string, category changelog.Category) bool {
	label, _ = h.taxonomy.Adopt(label)
	return h.taxonomy.Kind(label).Key == category.Key
}

// deservesOwnHeading reports whether a note needs a heading for its kind, rather than one such as "Changes".
// A file that has a heading for fixes is taken to sort its notes by kind.
func (h *kindHeadings) deservesOwnHeading(n *changelog.Note) bool {
	isForFixes := func(c chunk) bool { return h.isOfCategory(meaningOf(c).Kind, h.taxonomy.Kind("bug")) }
	return len(n.Kinds) > 0 && slices.ContainsFunc(h.known, isForFixes)
}

// titled returns a heading with other words, in the markup that the file's have.
func (h *kindHeadings) titled(title string) chunk {
	old := strings.Trim(markup.Plain(h.sample.text), ":：[] ")
	before, after, found := strings.Cut(h.sample.joined(), old)
	if old == "" || !found {
		return chunk{role: heading, lines: defaultHeading(h.fileName, 3, title), text: title}
	}
	isUpperCase := old == strings.ToUpper(old) && old != strings.ToLower(old)
	if isUpperCase {
		title = strings.ToUpper(title)
	}
	// The sample's emoji stands for its own kind.
	text := withoutEmoji(before) + title + strings.TrimRight(withoutEmoji(after), " ")
	return chunk{role: heading, lines: rewriteHeading(h.sample, text), text: title}
}

// withoutEmoji drops the first run of emoji, with the spaces after it.
func withoutEmoji(text string) string {
	at := strings.IndexFunc(text, markup.IsEmoji)
	if at < 0 {
		return text
	}
	return text[:at] + strings.TrimLeftFunc(text[at:], func(r rune) bool { return r == ' ' || markup.IsEmoji(r) })
}
