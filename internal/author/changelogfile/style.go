package changelogfile

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
)

// A style is what the recent sections of a file have in common.
type style struct {
	bullet string // with the spaces around it
	width  int    // at which lines are wrapped, or 0
	gaps   map[[2]role]*counter[int]

	headings headings
	forms    forms
}

// learnStyle looks at the nearest sections, and at no more than it needs, as habits change.
func learnStyle(f *file, request Request) *style {
	const enoughItems = 60
	sections := f.nearest(request.Release.Version)
	sections = append(sections, changelog.Filter(f.sections, (*section).isPending)...)

	s := &style{gaps: map[[2]role]*counter[int]{}}
	var items []chunk
	for i, section := range sections {
		if len(items) >= enoughItems && i > 2 {
			break
		}
		s.countGaps(f, section)
		items = append(items, changelog.Filter(section.body, func(c chunk) bool { return c.role == item })...)
	}
	var bullets counter[string]
	for _, c := range items {
		bullets.add(bullet.FindString(c.lines[0]))
	}
	s.bullet = bullets.mostCommon("- ")
	s.width = wrapWidth(items)
	taxonomy := changelog.NewTaxonomy(request.Config)
	s.headings = learnHeadings(f, sections, taxonomy)
	s.forms = learnForms(f, items, taxonomy)
	return s
}

var bullet = lazyregexp.New(`^\s*(?:(?:[-*+•]|\d+[.)])\s+)?`)

func (s *style) countGaps(f *file, section *section) {
	chunks := section.chunks()
	for i, c := range chunks {
		if c.next == len(f.lines) {
			break
		}
		below := releaseHeading
		if i+1 < len(chunks) {
			below = chunks[i+1].role
		}
		pair := gapKey(c.role, below)
		s.gaps[pair] = cmp.Or(s.gaps[pair], new(counter[int]))
		s.gaps[pair].add(c.next - c.end())
	}
}

func gapKey(above, below role) [2]role {
	if below == releaseHeading { // sections are as far apart, whatever they end in
		return [2]role{releaseHeading, releaseHeading}
	}
	return [2]role{above, below}
}

// gap returns the blank lines between two chunks.
func (s *style) gap(above, below role) []string {
	blanks := 1
	if above == item && below == item {
		blanks = 0
	}
	if seen := s.gaps[gapKey(above, below)]; seen != nil {
		blanks = seen.mostCommon(blanks)
	}
	// Text would run on into the paragraph above it.
	if (below == prose || below == metadata) && above != releaseHeading && above != heading {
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
	longer := changelog.Filter(items, func(c chunk) bool { return utf8.RuneCountInString(c.lines[0]) > width })
	if wrapped < 2 || len(longer) > wrapped {
		return 0
	}
	return width
}

// item lays out a text as an item of a list.
func (s *style) item(text string) chunk {
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, s.bullet)
	lines := strings.Split(text, "\n")
	// Wrapping a text again, at another width, would leave a stub of its first line.
	isWrapped := len(lines) > 1 && !isBlank(lines[1]) && !markup.StartsItem(lines[1])
	if s.width > 0 && !isWrapped && !markup.IsFence(lines[0]) && !strings.Contains(lines[0], "|") {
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
