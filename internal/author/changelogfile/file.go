package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document"
)

// A file is a changelog, cut into sections. Lines are counted from 0.
type file struct {
	raw         []string // the lines, with their endings
	lines       []string // without them
	source      document.Source
	sections    []*section     // in the file's order; the text above the first is in none
	definitions map[string]int // the line that defines each link label, in lower case
}

// A section is the lines of one release, and what package document reads in them.
type section struct {
	*changelog.Release
	heading chunk // with its underline, and any anchor above it
	body    []chunk
}

// A chunk is a heading, an item, a paragraph or the like, without the blank lines around it.
type chunk struct {
	role  role
	lines []string
	text  string // without the marks of a heading or an item
	depth int    // of a heading of the file, in any markup; a subheading's is greater

	// For a chunk of the file: its first line, and the next line after it that is not blank. Both are 0 in a new chunk.
	start, next int
}

type role int

const (
	releaseHeading role = iota
	heading             // within a section
	item                // of a list, with what is nested in it
	prose
	metadata // a comment, or link definitions
)

// find returns the section of a version, or nil.
func (f *file) find(v changelog.Version) *section {
	s, _ := first(f.sections, func(s *section) bool { return s.Version.Is(v) })
	return s
}

func (f *file) released() []*section {
	return changelog.Filter(f.sections, func(s *section) bool { return !s.isPending() })
}

// nearest returns the released sections to learn from: those below a version,
// highest first, and then the others, lowest first.
func (f *file) nearest(v changelog.Version) []*section {
	const enough = 30
	sections := f.released()
	slices.SortStableFunc(sections, func(a, b *section) int { return b.Version.Compare(a.Version) })
	above := count(sections, func(s *section) bool { return s.Version.Compare(v) >= 0 })
	slices.Reverse(sections[:above])
	return atMost(enough, slices.Concat(sections[above:], sections[:above]))
}

// definitionLine returns the line that defines a link label, which is given without its brackets.
func (f *file) definitionLine(label string) (line int, ok bool) {
	line, ok = f.definitions[strings.ToLower(label)]
	return line, ok
}

// isWithin reports whether a line is a section's own. What follows the last section is the whole file's.
func (f *file) isWithin(s *section, line int) bool {
	isLast := s == f.sections[len(f.sections)-1]
	return !isLast && s.heading.start <= line && line < s.last().next
}

// contentEnd returns the line after the file's text, less the link definitions at its end.
func (f *file) contentEnd() int {
	if len(f.sections) > 0 {
		return f.sections[len(f.sections)-1].contentEnd()
	}
	return len(trimEnd(f.lines, func(line string) bool { return isBlank(line) || definition.MatchString(line) }))
}

// lineEnding returns what most lines end in.
func (f *file) lineEnding() string {
	windows := count(f.raw, func(line string) bool { return strings.HasSuffix(line, "\r\n") })
	if 2*windows >= len(f.raw) {
		return "\r\n"
	}
	return "\n"
}

// isPending reports whether a section is Unreleased, or a draft such as "2.0.0 (TBD)".
func (s *section) isPending() bool { return s.Version == changelog.Unreleased || s.Draft }

// chunks returns the heading and the body.
func (s *section) chunks() []chunk { return append([]chunk{s.heading}, s.body...) }

func (s *section) last() chunk { return s.chunks()[len(s.body)] }

// opening returns the heading, and the paragraphs below it that may hold a date or a link.
func (s *section) opening() []chunk {
	const mostParagraphs = 2
	chunks := []chunk{s.heading}
	for _, c := range atMost(mostParagraphs, s.body) {
		if c.role != prose {
			break
		}
		chunks = append(chunks, c)
	}
	return chunks
}

// content returns the body, less the metadata at its end.
func (s *section) content() []chunk { return trimEnd(s.body, chunk.isMetadata) }

// contentEnd returns the line after the content.
func (s *section) contentEnd() int { return s.chunks()[len(s.content())].end() }

func (c chunk) end() int { return c.start + len(c.lines) }

func (c chunk) isNew() bool { return c.next == 0 }

func (c chunk) isHeading() bool { return c.role == heading }

func (c chunk) isItem() bool { return c.role == item }

func (c chunk) isMetadata() bool { return c.role == metadata }

func (c chunk) joined() string { return strings.Join(c.lines, "\n") }

var atxStart = lazyregexp.New(`(?m)^#+`)

// atxLevel returns the number of signs that start an ATX heading, or 0. An anchor may stand above it.
func (c chunk) atxLevel() int { return len(atxStart.FindString(c.joined())) }
