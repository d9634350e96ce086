package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
	"changesite/internal/forge"
	"changesite/internal/read/foreign/document/markup"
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
			body = append(body, w.style.headings.titled(w.text(s.Title)), w.paragraphs(s.Text))
		}
	}
	return append(introduction, body...)
}

func (w *writer) paragraphs(text string) chunk {
	return chunk{role: prose, lines: strings.Split(w.text(text), "\n")}
}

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
	h := &w.style.headings
	title, hasTitle := h.choose(changelog.Filter(body, listsNotes), n)
	wanted, wantsTitle := h.of(n)
	fileHasBetter := h.index(wanted) >= 0 && meaningOf(wanted) != meaningOf(title)
	if wantsTitle && (!hasTitle || fileHasBetter) {
		title = wanted
		hasTitle = true
	}
	start := 0
	if hasTitle {
		body, start = h.ensure(body, title)
	}
	at := start
	for i := start; i < len(body) && body[i].role != heading; i++ {
		if body[i].role != metadata {
			at = i + 1
		}
	}
	needsMark := n.ActionRequired && !meaningOf(title).ActionRequired
	return slices.Insert(body, at, w.style.item(w.itemText(n, needsMark)))
}

// ensure adds a heading to a body that lacks it, and returns the place after it.
func (h *headings) ensure(body []chunk, title chunk) ([]chunk, int) {
	at := slices.IndexFunc(body, func(c chunk) bool { return c.role == heading && normalize(c.text) == normalize(title.text) })
	if at >= 0 {
		return body, at + 1
	}
	at = slices.IndexFunc(body, func(c chunk) bool { return listsNotes(c) && h.rank(c) > h.rank(title) })
	if at < 0 {
		at = len(body)
		for at > 0 && body[at-1].role == metadata {
			at--
		}
	}
	return slices.Insert(body, at, title), at + 1
}

// itemText returns a note's text in the form that suits it.
func (w *writer) itemText(n *changelog.Note, needsMark bool) string {
	values := w.style.forms.filling(n)
	f := w.style.forms.choose(values)
	w.defineLinks(f, values)
	text := w.text(n.Text)
	if markup.IsFence(text) && (needsMark || f.before != "") {
		text = "\n" + text
	}
	if needsMark {
		text = "**Breaking:** " + text
	}
	text = values.fill(f.before) + text

	credit := values.fill(f.after)
	omitsPR := n.PR != 0 && !strings.Contains(f.before+f.after, pullPlaceholder)
	if omitsPR || w.style.forms.samples == 0 {
		credit += w.defaultCredit(n)
	}
	if credit != "" && strings.Contains(text, "\n") {
		// After a code block or a table, the credit needs a paragraph of its own.
		return text + "\n\n" + strings.TrimLeft(credit, " ")
	}
	return text + credit
}

// defaultCredit is for a file that shows no way of naming a pull request.
func (w *writer) defaultCredit(n *changelog.Note) string {
	credits := forge.For(w.Config).Credits(n)
	if len(credits) == 0 {
		return ""
	}
	if w.style.forms.samples > 0 { // its items have no credits, so add the least
		return " (" + credits[0].Label + ")"
	}
	var labels []string
	for _, credit := range credits {
		labels = append(labels, commonmark.Link(credit.Label, credit.URL))
	}
	return " (" + w.text(strings.Join(labels, ", ")) + ")"
}

// defineLinks defines the labels that an item refers to, unless the file does so already.
func (w *writer) defineLinks(f form, values filling) {
	for _, label := range linkLabel.FindAllString(f.before+f.after, -1) {
		link, isReference := w.style.forms.links[label]
		name := strings.ToLower(strings.Trim(values.fill(label), "[]"))
		if _, isDefined := w.file.definitions[name]; !isReference || isDefined {
			continue
		}
		w.file.definitions[name] = link.line
		isLocal := func(s *section) bool { return w.file.isWithin(s, link.line) }
		if slices.ContainsFunc(w.file.sections, isLocal) {
			w.definitions = append(w.definitions, values.fill(link.template))
		} else {
			w.edits.insert(link.line, values.fill(link.template))
		}
	}
}
