// Package changelogfile adds a release to a changelog that people keep, such as CHANGELOG.md.
//
// [Add] takes the file's bytes and a release, and returns new bytes. It does no I/O.
// It has no list of styles: it copies the releases that the file has. Given
//
//	## [1.0.0] - 2026-01-02
//
//	### Fixed
//
//	* Shut the door (#3)
//
// and a release 1.1.0 with one bug fix, it writes above that
//
//	## [1.1.0] - 2026-03-14
//
//	### Fixed
//
//	* Oil the hinge (#9)
//
// Entries under Unreleased, or in the draft that a pre-release leads to, move to the
// new section as they were written if the release has their notes. They are removed
// if it hides their notes. The link that compares the latest tag with the branch is
// updated, and new links are defined. Every other line keeps its bytes.
//
// # Stages
//
// First, parse.go cuts the file into the sections and chunks of file.go. A section
// is one release, and a chunk is a heading, a list item or a paragraph.
//
// Second, the style is learnt from the sections nearest to the new version:
//
//   - style.go: bullets, blank lines and the width of lines.
//   - kind_headings.go: which heading each kind of note goes under, and their order.
//   - item_template.go: what stands around a note's text, such as a tag and credits.
//     note_values.go has the parts of a note that can stand there.
//
// Third, writer.go builds the new section as a list of chunks:
//
//   - release_heading.go copies the heading of one release, and date.go its way of writing dates.
//   - pending.go takes the entries that the file has already, which match.go recognizes by their words.
//     outline.go keeps each below its headings.
//   - body.go places the other notes, item.go writes each, and markup.go adapts their Markdown.
//   - link_definitions.go and compare_links.go add and update links.
//   - position.go finds the section's place in the file.
//
// That stage only records lines to insert and to remove, which edits.go then applies.
//
// Last, check.go reads the result again. It refuses it unless it has the new
// release, with its notes, and all of the old ones.
//
// # Templates
//
// Headings, items and link definitions are all copied in one way, which is in
// placeholder.go. The known values in an old line are replaced by placeholders, so
// " (#3)" becomes the template " (#PULL)". That is then filled with the new values.
package changelogfile

import (
	"strings"

	"changesite/internal/changelog"
)

// A Request says what to add.
type Request struct {
	Name     string // of the file; it ends in .rst for reStructuredText
	Config   *changelog.Config
	Release  *changelog.Release
	Previous changelog.Version // the release that it builds on; by default, the next lower one in the file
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
// An error says why the file is refused, and calls the file "it".
func Add(data []byte, request Request) (Result, error) {
	if err := checkEncoding(data); err != nil {
		return Result{}, err
	}
	text, hasByteOrderMark := strings.CutPrefix(string(data), byteOrderMark)
	if isBlank(text) {
		text = strings.Join(defaultHeading(request.Name, 1, "Changelog"), "\n") + "\n"
	}

	old := parse(text, request)
	existing := old.find(request.Release.Version)
	if existing != nil && existing.Date != "" && !existing.Draft {
		return Result{Data: data}, nil
	}
	w := newWriter(old, request)
	if err := w.checkStyle(); err != nil {
		return Result{}, err
	}
	if err := w.write(); err != nil {
		return Result{}, err
	}
	text = w.edits.apply(old)
	if err := w.checkResult(text); err != nil {
		return Result{}, err
	}
	if hasByteOrderMark {
		text = byteOrderMark + text
	}
	return Result{Data: []byte(text), Left: w.left, Hidden: w.hidden}, nil
}

const byteOrderMark = "\ufeff"
