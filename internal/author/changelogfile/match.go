package changelogfile

import (
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/read/foreign/document/markup"
)

// normalize returns a text's words in lower case, without markup or the URLs of links. Each
// word has one space on either side, so strings.Contains on two results matches whole words.
func normalize(text string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(markup.Plain(text)), isSeparator)
	return " " + strings.Join(words, " ") + " "
}

// A textSet holds normalized texts.
type textSet map[string]bool

func (set textSet) has(normalized string) bool { return set[normalized] }

func textsOf(notes []*changelog.Note) textSet {
	set := textSet{}
	for _, n := range notes {
		set[normalize(n.Text)] = true
	}
	return set
}

// mentionedIn returns a test for whether a text's words are anywhere in a release.
func mentionedIn(r *changelog.Release) func(text string) bool {
	texts := []string{r.Summary}
	for _, s := range r.Sections {
		texts = append(texts, s.Title, s.Text)
	}
	for _, a := range r.Security {
		texts = append(texts, a.Heading(), a.Text)
	}
	for _, n := range r.Notes {
		texts = append(texts, n.Text)
	}
	all := normalize(strings.Join(texts, "\n"))
	return func(text string) bool { return strings.Contains(all, normalize(text)) }
}

// notesIn returns the normalized texts of the notes that a chunk of a section
// holds. Of two where one is a part of the other, it returns the longer.
func notesIn(c chunk, s *section) []string {
	all := normalize(c.text)
	var found []string
	for _, n := range s.Notes {
		if text := normalize(n.Text); strings.Contains(all, text) {
			found = append(found, text)
		}
	}
	return changelog.Filter(found, func(text string) bool {
		isLonger := func(other string) bool { return other != text && strings.Contains(other, text) }
		return !slices.ContainsFunc(found, isLonger)
	})
}

// withTextsOf returns a release whose notes have the texts of their entries in a section, so that a reworded
// change is not listed twice. A note and an entry match if each is the only one of its pull request.
func withTextsOf(s *section, r *changelog.Release) *changelog.Release {
	reworded := *r
	reworded.Notes = slices.Clone(r.Notes)
	for i, note := range r.Notes {
		sharesPR := func(other *changelog.Note) bool { return other.PR != 0 && other.PR == note.PR }
		entries := changelog.Filter(s.Notes, sharesPR)
		if len(entries) == 1 && count(r.Notes, sharesPR) == 1 {
			reworded.Notes[i] = new(*note)
			reworded.Notes[i].Text = entries[0].Text
		}
	}
	return &reworded
}

// without returns a release less what is written already.
func without(r, written *changelog.Release) *changelog.Release {
	notes := textsOf(written.Notes)
	isWritten := mentionedIn(written)
	rest := *r
	if isWritten(r.Summary) {
		rest.Summary = ""
	}
	rest.Notes = changelog.Filter(r.Notes, func(n *changelog.Note) bool { return !notes.has(normalize(n.Text)) })
	rest.Sections = changelog.Filter(r.Sections, func(s changelog.Section) bool { return !isWritten(s.Text) })
	rest.Security = changelog.Filter(r.Security, func(a changelog.Advisory) bool { return !isWritten(a.Heading()) })
	return &rest
}
