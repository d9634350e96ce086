package changelogfile

import (
	"errors"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
)

// A writer works out the edits that add one release to a file.
type writer struct {
	Request
	file        *file
	style       *style
	hiddenWords map[string]bool // of the notes that the release hides

	edits       edits
	definitions []string // of links, for the end of the new section
	left        int      // see Result.Left
	hidden      int      // see Result.Hidden
}

func (w *writer) write() error {
	if err := w.checkStyle(); err != nil {
		return err
	}
	example := w.example()
	header, err := w.header(example)
	if err != nil {
		return err
	}

	var body []chunk
	var written []*section
	own := w.file.find(w.Release.Version)
	if own != nil {
		body = draftBody(own)
		written = append(written, own)
	}
	for _, pending := range w.pending() {
		w.Release = withTextsOf(pending, w.Release)
		shipped, kept := w.splitPending(pending)
		w.keepOnly(pending, kept)
		body = merge(body, shipped)
		written = append(written, pending)
	}
	body = w.addContent(body, without(w.Release, written))
	w.moveUnreleasedLink()
	slices.SortFunc(w.definitions, compareLabels)
	if definitions := append(w.defineVersionLink(example), w.definitions...); len(definitions) > 0 {
		body = append(body, chunk{role: metadata, lines: definitions})
	}

	lines := w.join(slices.Concat(header, body))
	if own != nil {
		w.edits.remove(own.header.start, own.contentEnd())
		w.edits.insert(own.header.start, lines...)
	} else {
		w.insertSection(lines)
	}
	return nil
}

var versionNumber = lazyregexp.New(`\d\.\d+\.\d`)

// checkStyle refuses a file in which a heading and a list would be out of place.
func (w *writer) checkStyle() error {
	const recent = 3
	if len(w.file.sections) == 0 {
		if versionNumber.MatchString(anyURL.ReplaceAllString(strings.Join(w.file.lines, "\n"), "")) {
			return errors.New("it names versions, but none in a heading that can be read")
		}
		return nil
	}
	isTable := func(c chunk) bool { return strings.HasPrefix(c.lines[0], "|") }
	isItem := func(c chunk) bool { return c.role == item && !isTable(c) }
	sections := changelog.Filter(w.file.nearest(w.Release.Version), func(s *section) bool {
		return len(s.Notes) > 0 || slices.ContainsFunc(s.body, isTable)
	})
	sections = sections[:min(recent, len(sections))]
	hasItems := func(s *section) bool { return slices.ContainsFunc(s.body, isItem) }
	if len(sections) > 0 && !slices.ContainsFunc(sections, hasItems) {
		return errors.New("its notes are not items of a list")
	}
	return nil
}

// draftBody returns what stays of a section that the release has already, as a draft.
func draftBody(own *section) []chunk {
	body := changelog.Filter(own.body, func(c chunk) bool { return c.start < own.contentEnd() })
	// The reader keeps nothing of a line such as "Release date: TBD".
	if len(body) > 0 && body[0].role == prose && own.Draft && isShortAndUnread(body[0], own) {
		body = body[1:]
	}
	return body
}

func isShortAndUnread(c chunk, s *section) bool {
	const mostWords = 4
	return markup.CountWords(c.text) <= mostWords && !strings.Contains(normalize(allText(s.Release)), normalize(c.text))
}

// merge adds chunks to a body, each below the heading that it had.
func merge(body, more []chunk) []chunk {
	all := groups(body)
	title := func(group []chunk) string {
		if group[0].role != heading {
			return ""
		}
		return normalize(group[0].text)
	}
	known := len(all)
	for _, group := range groups(more) {
		i := slices.IndexFunc(all[:known], func(other []chunk) bool { return title(other) == title(group) })
		switch {
		case i >= 0 && title(group) == "":
			all[i] = append(all[i], group...)
		case i >= 0:
			all[i] = append(all[i], group[1:]...)
		case title(group) == "":
			all = slices.Insert(all, 0, group)
		default:
			all = append(all, group)
		}
	}
	return slices.Concat(all...)
}

// keepOnly removes a section's other chunks, each with the blank lines above it.
func (w *writer) keepOnly(s *section, kept []chunk) {
	above := s.header
	opensGroup := false // all items above, up to a heading that stays, are gone
	for _, c := range s.body {
		stays := slices.ContainsFunc(kept, func(k chunk) bool { return k.start == c.start })
		if !stays {
			w.edits.remove(above.end(), c.end())
			opensGroup = opensGroup || above.role != item && above.end() < c.start
		} else {
			if opensGroup && above.end() == c.start {
				w.edits.insert(c.start, "")
			}
			opensGroup = false
		}
		above = c
	}
}

// join puts blank lines between chunks: those that they had, or else those that are usual.
func (w *writer) join(chunks []chunk) []string {
	var lines []string
	for i, c := range chunks {
		if i > 0 {
			above := chunks[i-1]
			if above.next == c.start && !c.isNew() && above.role != releaseHeading {
				lines = append(lines, w.file.lines[above.end():c.start]...)
			} else {
				lines = append(lines, w.style.gap(above.role, c.role)...)
			}
		}
		lines = append(lines, c.lines...)
	}
	return lines
}

func (w *writer) insertSection(lines []string) {
	gap := w.style.gap(item, releaseHeading)
	if next := w.file.successor(w.Release); next != nil {
		w.edits.insert(next.header.start, slices.Concat(lines, gap)...)
		return
	}
	w.edits.insert(w.file.contentEnd(), slices.Concat(gap, lines)...)
}
