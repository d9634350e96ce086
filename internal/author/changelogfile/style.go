package changelogfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
)

// A style is what the recent sections of a file have in common.
type style struct {
	bullet string                     // with the spaces around it
	width  int                        // at which lines are wrapped, or 0
	gaps   map[boundary]*counter[int] // numbers of blank lines

	headings  kindHeadings
	templates itemTemplates
}

// learnStyle looks at the nearest sections and then the pending ones, and at no more than it needs, as habits change.
func learnStyle(f *file, nearest []*section, taxonomy *changelog.Taxonomy) *style {
	const enoughItems, enoughSections = 60, 3
	sections := slices.Concat(nearest, changelog.Filter(f.sections, (*section).isPending))

	s := &style{gaps: map[boundary]*counter[int]{}}
	var items []chunk
	for i, section := range sections {
		if len(items) >= enoughItems && i >= enoughSections {
			break
		}
		s.countGaps(f, section)
		items = append(items, changelog.Filter(section.body, chunk.isItem)...)
	}
	var bullets counter[string]
	for _, c := range items {
		bullets.add(bullet.FindString(c.lines[0]))
	}
	s.bullet = bullets.mostCommon("- ")
	s.width = wrapWidth(items)
	s.headings = learnKindHeadings(f, sections, taxonomy)
	s.templates = learnItemTemplates(f, items, taxonomy)
	return s
}

// bullet matches what stands before the text of an item, which in some files is only an indent.
var bullet = lazyregexp.New(`^\s*(?:(?:[-*+•]|\d+[.)])\s+)?`)

func (s *style) countGaps(f *file, section *section) {
	chunks := section.chunks()
	for i, c := range chunks {
		if c.next == len(f.lines) { // the end of the file is no gap
			break
		}
		below := releaseHeading
		if i+1 < len(chunks) {
			below = chunks[i+1].role
		}
		at := boundaryOf(c.role, below)
		if s.gaps[at] == nil {
			s.gaps[at] = new(counter[int])
		}
		s.gaps[at].add(c.next - c.end())
	}
}

// A boundary is where chunks of two roles meet.
type boundary struct{ above, below role }

func boundaryOf(above, below role) boundary {
	if below == releaseHeading { // sections are as far apart, whatever they end in
		return boundary{releaseHeading, releaseHeading}
	}
	return boundary{above, below}
}

// gap returns the blank lines between two chunks.
func (s *style) gap(above, below role) []string {
	blanks := 1
	if above == item && below == item {
		blanks = 0
	}
	if seen := s.gaps[boundaryOf(above, below)]; seen != nil {
		blanks = seen.mostCommon(blanks)
	}
	followsHeading := above == releaseHeading || above == heading
	continuesParagraph := !followsHeading && (below == prose || below == metadata)
	if continuesParagraph {
		blanks = max(1, blanks)
	}
	return make([]string, blanks)
}

// wrapWidth returns the width that items are wrapped at, or 0 if they are not.
func wrapWidth(items []chunk) int {
	const narrowest, widest = 60, 120
	width, wrapped := 0, 0
	for _, c := range items {
		length := utf8.RuneCountInString(c.lines[0])
		isMidSentence := len(c.lines) > 1 && !strings.HasSuffix(c.lines[0], ".") && !markup.StartsItem(c.lines[1])
		if isMidSentence && narrowest <= length && length <= widest {
			width = max(width, length)
			wrapped++
		}
	}
	longer := count(items, func(c chunk) bool { return utf8.RuneCountInString(c.lines[0]) > width })
	if wrapped < 2 || longer > wrapped {
		return 0
	}
	return width
}
