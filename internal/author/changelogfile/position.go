package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
)

// insertSection puts the lines of a new section in their place among the others.
func (w *writer) insertSection(lines []string) {
	gap := w.style.gap(item, releaseHeading)
	if below, ok := w.file.sectionBelow(w.Release); ok {
		w.edits.insert(below.heading.start, slices.Concat(lines, gap)...)
		return
	}
	w.edits.insert(w.file.contentEnd(), slices.Concat(gap, lines)...)
}

// sectionBelow returns the section that a release goes above. There is none if it goes at the end of the file.
func (f *file) sectionBelow(r *changelog.Release) (*section, bool) {
	versioned := changelog.Filter(f.sections, func(s *section) bool { return s.Version != changelog.Unreleased })
	switch orderOf(versioned) {
	case lowestFirst:
		return first(f.sections, func(s *section) bool { return s.Version.Compare(r.Version) > 0 })
	case latestFirst:
		return first(versioned, func(s *section) bool { return s.Date != "" && s.Date <= r.Date })
	}
	// Not the first that is lower: that may be a heading for a whole line, such as "3.0" above "3.0.19".
	lower := changelog.Filter(versioned, func(s *section) bool { return s.Version.Compare(r.Version) < 0 })
	if len(lower) == 0 {
		return nil, false
	}
	return slices.MaxFunc(lower, func(a, b *section) int { return a.Version.Compare(b.Version) }), true
}

// An order is the way in which a file sorts its sections.
type order int

const (
	highestFirst order = iota // by version
	lowestFirst               // by version
	latestFirst               // by date, so a backport stands above the higher versions that came before it
)

func orderOf(sections []*section) order {
	var rising, falling int
	for i := 1; i < len(sections); i++ {
		above, below := sections[i-1], sections[i]
		switch {
		case above.Version.Compare(below.Version) >= 0:
			falling++
		case below.Date != "" && above.Date > below.Date:
			return latestFirst
		default:
			rising++
		}
	}
	if rising > falling {
		return lowestFirst
	}
	return highestFirst
}
