package changelogfile

import (
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
	"changesite/internal/forge"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
)

// itemText returns a note's text, with the tag and the credits that the file's items have.
func (w *writer) itemText(n *changelog.Note, markBreaking bool) string {
	templates := &w.style.templates
	values := templates.valuesFor(n)
	template := templates.choose(values)
	w.defineItemLinks(template, values)

	text := w.adapt(n.Text)
	if markup.IsFence(text) && (markBreaking || template.prefix != "") {
		text = "\n" + text // a fence must start its line
	}
	if markBreaking {
		text = "**Breaking:** " + text
	}
	text = values.fill(template.prefix) + text

	credit := values.fill(template.suffix)
	omitsPR := n.PR != 0 && !strings.Contains(template.joined(), pullPlaceholder)
	if omitsPR || templates.samples == 0 {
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
	if w.style.templates.samples > 0 { // its items have no credits, so add the least
		return " (" + credits[0].Label + ")"
	}
	var labels []string
	for _, credit := range credits {
		labels = append(labels, commonmark.Link(credit.Label, credit.URL))
	}
	return " (" + w.adapt(strings.Join(labels, ", ")) + ")"
}

// listItem lays out a text as an item of a list.
func (s *style) listItem(text string) chunk {
	indent := indentOf(s.bullet)
	lines := strings.Split(text, "\n")
	if s.width > 0 && canWrapFirst(lines) {
		lines = append(wrap(lines[0], s.width-len(indent)), lines[1:]...)
	}
	for i, line := range lines {
		switch {
		case i == 0:
			lines[i] = s.bullet + line
		case line != "":
			lines[i] = indent + line
		}
	}
	return chunk{role: item, lines: lines}
}

// indentOf returns white space as wide as a bullet.
func indentOf(bullet string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, bullet)
}

// canWrapFirst reports whether the first line of a text may be broken.
func canWrapFirst(lines []string) bool {
	// Wrapping a text again, at another width, would leave a stub of its first line.
	isWrapped := len(lines) > 1 && !isBlank(lines[1]) && !markup.StartsItem(lines[1])
	mayBeTable := strings.Contains(lines[0], "|")
	return !isWrapped && !mayBeTable && !markup.IsFence(lines[0])
}

// wrapUnit matches a word, and those after it that could be read as markup at the start of a line.
// Code and links stay whole.
var wrapUnit = lazyregexp.New("(?:``.+?``|`[^`]+`|\\[[^\\]]*\\]|\\S)+(?: +[-+*#>=|~<.\\d]\\S*)* *")

func wrap(text string, width int) []string {
	var lines []string
	start := 0
	for _, at := range wrapUnit.FindAllStringIndex(text, -1) {
		isTooLong := utf8.RuneCountInString(strings.TrimRight(text[start:at[1]], " ")) > width
		if isTooLong && at[0] > start {
			lines = append(lines, strings.TrimRight(text[start:at[0]], " "))
			start = at[0]
		}
	}
	return append(lines, text[start:])
}
