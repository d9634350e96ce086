package changelogfile

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
)

// checkEncoding refuses data that cannot be edited line by line.
func checkEncoding(data []byte) error {
	if bytes.IndexByte(data, 0) >= 0 {
		return errors.New("it is not UTF-8 text; save it as that")
	}
	if bytes.ContainsRune(data, '\r') && !bytes.ContainsRune(data, '\n') {
		return errors.New("its lines end in CR alone; save it with LF or CRLF")
	}
	return nil
}

var versionNumber = lazyregexp.New(`\d\.\d+\.\d`)

// checkStyle refuses a file in which a heading and a list would be out of place.
func (w *writer) checkStyle() error {
	const recent = 3
	if len(w.file.sections) == 0 {
		text := anyURL.ReplaceAllString(strings.Join(w.file.lines, "\n"), "")
		if versionNumber.MatchString(text) {
			return errors.New("it names versions, but none in a heading that can be read")
		}
		return nil
	}
	isTable := func(c chunk) bool { return strings.HasPrefix(c.lines[0], "|") }
	isListItem := func(c chunk) bool { return c.isItem() && !isTable(c) }
	hasNotes := func(s *section) bool { return len(s.Notes) > 0 || slices.ContainsFunc(s.body, isTable) }
	hasList := func(s *section) bool { return slices.ContainsFunc(s.body, isListItem) }

	sections := atMost(recent, changelog.Filter(w.nearest, hasNotes))
	if len(sections) > 0 && !slices.ContainsFunc(sections, hasList) {
		return errors.New("its notes are not items of a list")
	}
	return nil
}

// checkResult makes sure that a reader of the new file finds the release, and all that it found before.
func (w *writer) checkResult(text string) error {
	if strings.Contains(text, previousPlaceholder) {
		return errors.New("its links compare each release with an earlier one, and none is known")
	}
	after := parse(text, w.Request)
	release := w.Release
	added := after.find(release.Version)
	if added == nil || added.Draft {
		return errors.New("a heading like those that it has would not be read as this release")
	}

	pending := w.pending()
	isOther := func(s *section) bool { return s.Version != changelog.Unreleased && !s.Version.Is(release.Version) }
	isIntact := func(old, now *section) bool {
		mayLoseNotes := slices.Contains(pending, old)
		return old.Version.Is(now.Version) && (mayLoseNotes || len(old.Notes) == len(now.Notes))
	}
	othersBefore := changelog.Filter(w.file.sections, isOther)
	othersAfter := changelog.Filter(after.sections, isOther)
	if !slices.EqualFunc(othersBefore, othersAfter, isIntact) {
		return errors.New("the new section would change how its other releases are read")
	}

	readsAsEmpty := len(added.Notes)+len(added.Security)+len(added.Sections) == 0
	if len(release.Notes) > 0 && readsAsEmpty {
		return errors.New("notes like those that it has would not be read as notes")
	}
	return nil
}
