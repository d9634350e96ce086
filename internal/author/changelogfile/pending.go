package changelogfile

import (
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/read/foreign/document/markup"
)

// pending returns the sections whose entries the release may take: Unreleased, and the draft that it is a candidate of.
func (w *writer) pending() []*section {
	version := w.Release.Version
	return changelog.Filter(w.file.sections, func(s *section) bool {
		if s.Version == changelog.Unreleased {
			return w.TakesUnreleased
		}
		return s.Draft && version.Prerelease() && !s.Version.Prerelease() && s.Version.SameCore(version)
	})
}

// splitPending cuts a pending section into what the release has, and what stays. A heading may be in both.
// The entry of a hidden note is in neither.
func (w *writer) splitPending(pending *section) (shipped, kept []chunk) {
	ships := w.shipTest(pending)
	for _, group := range groups(pending.body) {
		title := changelog.Filter(group, func(c chunk) bool { return c.role == heading })
		content := changelog.Filter(group, func(c chunk) bool { return c.role != heading })
		going := changelog.Filter(content, ships)
		staying := changelog.Filter(content, func(c chunk) bool { return !ships(c) && !w.hides(c, pending) })
		w.hidden += len(content) - len(going) - len(staying)
		if len(going) > 0 {
			shipped = slices.Concat(shipped, title, going)
		}
		if len(content) == 0 || len(staying) > 0 {
			kept = slices.Concat(kept, title, staying)
		}
	}
	w.left += len(changelog.Filter(kept, func(c chunk) bool { return c.role == item }))
	return shipped, kept
}

// shipTest returns a test for whether the release has a chunk of a pending section.
func (w *writer) shipTest(pending *section) func(chunk) bool {
	releaseNotes := wordsOfNotes(w.Release.Notes)
	releaseWords := normalize(allText(w.Release))
	isMissing := func(text string) bool { return !releaseNotes[text] }
	allShip := len(pending.Notes) > 0 &&
		!slices.ContainsFunc(pending.Notes, func(n *changelog.Note) bool { return isMissing(normalize(n.Text)) })
	return func(c chunk) bool {
		if c.role == metadata {
			isOwnDefinition := definition.MatchString(c.lines[0]) && w.file.isWithin(pending, c.start)
			return allShip && isOwnDefinition && c.start != w.file.unreleasedLinkLine()
		}
		if c.role == prose && comparesWithBranch(c.joined()) {
			return false
		}
		if own := notesIn(c, pending); len(own) > 0 {
			return !slices.ContainsFunc(own, isMissing)
		}
		return c.role == item && allShip || strings.Contains(releaseWords, normalize(c.text))
	}
}

// hides reports whether a chunk of a section is an entry that has only hidden notes.
func (w *writer) hides(c chunk, s *section) bool {
	own := notesIn(c, s)
	isShown := func(text string) bool { return !w.hiddenWords[text] }
	return c.role == item && len(own) > 0 && !slices.ContainsFunc(own, isShown)
}

// withTextsOf returns a release whose notes have the texts of their entries in a section, so that a reworded
// change is not listed twice. A note and an entry match if each is the only one of its pull request.
func withTextsOf(s *section, r *changelog.Release) *changelog.Release {
	reworded := *r
	reworded.Notes = slices.Clone(r.Notes)
	for i, note := range r.Notes {
		sharesPR := func(other *changelog.Note) bool { return other.PR != 0 && other.PR == note.PR }
		entries := changelog.Filter(s.Notes, sharesPR)
		if len(entries) == 1 && len(changelog.Filter(r.Notes, sharesPR)) == 1 {
			reworded.Notes[i] = new(*note)
			reworded.Notes[i].Text = entries[0].Text
		}
	}
	return &reworded
}

// groups cuts a body before each heading. A heading stays with a smaller one that follows it at once.
func groups(body []chunk) [][]chunk {
	var all [][]chunk
	for i, c := range body {
		isSubheading := i > 0 && body[i-1].role == heading && len(c.hashes()) > len(body[i-1].hashes())
		if i == 0 || c.role == heading && !isSubheading {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], c)
	}
	return all
}

// notesIn returns the words of a section's notes that a chunk of it holds. Of
// two where one is a part of the other, it returns the longer.
func notesIn(c chunk, s *section) []string {
	all := normalize(c.text)
	var found []string
	for _, n := range s.Notes {
		if own := normalize(n.Text); strings.Contains(all, own) {
			found = append(found, own)
		}
	}
	return changelog.Filter(found, func(own string) bool {
		isLonger := func(other string) bool { return other != own && strings.Contains(other, own) }
		return !slices.ContainsFunc(found, isLonger)
	})
}

// normalize returns a text's words in lower case, between single spaces, without markup or the URLs of links.
func normalize(text string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(markup.Plain(text)), isSeparator), " ") + " "
}

func wordsOfNotes(notes []*changelog.Note) map[string]bool {
	all := map[string]bool{}
	for _, n := range notes {
		all[normalize(n.Text)] = true
	}
	return all
}

// allText joins all that a release says in words.
func allText(r *changelog.Release) string {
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
	return strings.Join(texts, "\n")
}

// without returns a release less what some sections of the file have already.
func without(r *changelog.Release, written []*section) *changelog.Release {
	rest := *r
	for _, s := range written {
		notes := wordsOfNotes(s.Notes)
		all := normalize(allText(s.Release))
		isNew := func(text string) bool { return !strings.Contains(all, normalize(text)) }
		if !isNew(rest.Summary) {
			rest.Summary = ""
		}
		rest.Notes = changelog.Filter(rest.Notes, func(n *changelog.Note) bool { return !notes[normalize(n.Text)] })
		rest.Sections = changelog.Filter(rest.Sections, func(s changelog.Section) bool { return isNew(s.Text) })
		rest.Security = changelog.Filter(rest.Security, func(a changelog.Advisory) bool { return isNew(a.Heading()) })
	}
	return &rest
}
