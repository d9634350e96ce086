package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
)

// addContent puts what a release says among the chunks that its section has already.
func (w *writer) addContent(body []chunk, r *changelog.Release) []chunk {
	taxonomy := w.style.headings.taxonomy
	notes := slices.Concat(advisoryNotes(r), r.Notes)
	if w.style.headings.areUsed {
		slices.SortStableFunc(notes, func(a, b *changelog.Note) int {
			return taxonomy.FirstKind(a).Compare(taxonomy.FirstKind(b))
		})
	}
	for _, n := range notes {
		body = w.addNote(body, n)
	}

	var introduction []chunk
	if r.Summary != "" {
		introduction = append(introduction, w.paragraphs(r.Summary))
	}
	for _, s := range r.Sections {
		if s.Title == "" {
			introduction = append(introduction, w.paragraphs(s.Text))
		} else {
			body = append(body, w.style.headings.titled(w.adapt(s.Title)), w.paragraphs(s.Text))
		}
	}
	return append(introduction, body...)
}

func (w *writer) paragraphs(text string) chunk {
	return chunk{role: prose, lines: strings.Split(w.adapt(text), "\n")}
}

// advisoryNotes turns advisories into notes, as a changelog has no other form for them.
func advisoryNotes(r *changelog.Release) []*changelog.Note {
	var notes []*changelog.Note
	for _, a := range r.Security {
		text := strings.TrimSpace(commonmark.Link(a.Heading(), a.URL) + "\n\n" + a.Text)
		notes = append(notes, &changelog.Note{Text: text, Kinds: []string{"security"}})
	}
	return notes
}

// addNote puts a note after the last item below its heading, which it adds if need be.
func (w *writer) addNote(body []chunk, n *changelog.Note) []chunk {
	start := 0
	title, hasHeading := w.style.headings.forNote(n, body)
	if hasHeading {
		body, start = w.ensureHeading(body, title)
	}
	siblings := body[start:]
	if next := slices.IndexFunc(siblings, chunk.isHeading); next >= 0 {
		siblings = siblings[:next]
	}
	at := start + len(trimEnd(siblings, chunk.isMetadata))
	markBreaking := n.ActionRequired && !meaningOf(title).ActionRequired
	return slices.Insert(body, at, w.style.listItem(w.itemText(n, markBreaking)))
}

// ensureHeading adds a heading to a body that lacks it, and returns the index after it.
func (w *writer) ensureHeading(body []chunk, title chunk) ([]chunk, int) {
	isSame := func(c chunk) bool { return isSameHeading(c, title) }
	if at := slices.IndexFunc(body, isSame); at >= 0 {
		return body, at + 1
	}
	headings := &w.style.headings
	comesLater := func(c chunk) bool { return isKindHeading(c) && headings.rank(c) > headings.rank(title) }
	at := slices.IndexFunc(body, comesLater)
	if at < 0 {
		at = len(trimEnd(body, chunk.isMetadata))
	}
	return slices.Insert(body, at, title), at + 1
}
