// Package changelogfile adds a release to a changelog that people keep, such as CHANGELOG.md.
//
// It knows no styles. It cuts the file into sections where package document
// finds releases, and copies what they do:
//
//   - release_heading.go takes the heading of the nearest release, and changes its versions and its date.
//   - kind_headings.go finds which heading each kind of note goes under, and their order.
//   - item_template.go learns what stands around a note's text: tags, areas and credits.
//   - style.go counts bullets, blank lines and the width of lines.
//
// Entries that the file has as unreleased, or in the draft that a pre-release leads
// to, move to the new section as they were written, or go if the release hides them.
// No other line changes, except the link that compares the latest tag with the branch.
//
// The result is then read again, and refused unless it has the
// new release, with its notes, and all of the old ones.
package changelogfile

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// A Request says what to add.
type Request struct {
	Name     string // of the file; it ends in .rst for reStructuredText
	Config   *changelog.Config
	Release  *changelog.Release
	Previous changelog.Version // the release that it builds on, if any
	// TakesUnreleased is set if the release has the project's unreleased notes.
	TakesUnreleased bool
}

// A Result is a changelog with the release in it.
type Result struct {
	Data []byte
	// Left counts the file's unreleased entries that stay, as the release has no such notes.
	Left int
	// Hidden counts those that are removed, as the release hides their notes.
	Hidden int
}

// Add returns a changelog with one more section. Without data, it starts one.
// One that has the release already, with a date, stays as it is.
func Add(data []byte, request Request) (Result, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return Result{}, errors.New("it is not UTF-8 text; save it as that")
	}
	if bytes.ContainsRune(data, '\r') && !bytes.ContainsRune(data, '\n') {
		return Result{}, errors.New("its lines end in CR alone; save it with LF or CRLF")
	}
	text, hasMark := strings.CutPrefix(string(data), byteOrderMark)
	hidden := changelog.Filter(request.Release.Notes, func(n *changelog.Note) bool { return n.Hidden })
	request.Release = changelog.Published([]*changelog.Release{request.Release}, true)[0]
	if strings.TrimSpace(text) == "" {
		text = strings.Join(defaultHeading(request.Name, 1, "Changelog"), "\n") + "\n"
	}

	old := parse(text, request)
	if own := old.find(request.Release.Version); own != nil && own.Date != "" && !own.Draft {
		return Result{Data: data}, nil
	}
	w := &writer{Request: request, file: old, style: learnStyle(old, request), hiddenWords: wordsOfNotes(hidden)}
	if err := w.write(); err != nil {
		return Result{}, err
	}
	text = w.edits.apply(old)
	if err := w.verify(parse(text, request)); err != nil {
		return Result{}, err
	}
	if hasMark {
		text = byteOrderMark + text
	}
	return Result{Data: []byte(text), Left: w.left, Hidden: w.hidden}, nil
}

const byteOrderMark = "\ufeff"

// verify makes sure that a reader of the new file finds the release, and all that it found before.
func (w *writer) verify(after *file) error {
	release := w.Release
	added := after.find(release.Version)
	if added == nil || added.Draft {
		return errors.New("a heading like those that it has would not be read as this release")
	}
	isOther := func(s *section) bool { return s.Version != changelog.Unreleased && !s.Version.Is(release.Version) }
	pending := w.pending()
	isSame := func(old, now *section) bool {
		return old.Version.Is(now.Version) && (len(old.Notes) == len(now.Notes) || slices.Contains(pending, old))
	}
	before := changelog.Filter(w.file.sections, isOther)
	if !slices.EqualFunc(before, changelog.Filter(after.sections, isOther), isSame) {
		return errors.New("the new section would change how its other releases are read")
	}
	if len(release.Notes) > 0 && len(added.Notes)+len(added.Security)+len(added.Sections) == 0 {
		return errors.New("notes like those that it has would not be read as notes")
	}
	return nil
}
