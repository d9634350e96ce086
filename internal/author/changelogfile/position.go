package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
)

// successor returns the section that a release goes above, or nil for the end of the file.
func (f *file) successor(r *changelog.Release) *section {
	sections := changelog.Filter(f.sections, func(s *section) bool { return s.Version != changelog.Unreleased })
	var rising, falling int
	isByDate := false
	for i := 1; i < len(sections); i++ {
		upper, lower := sections[i-1], sections[i]
		if upper.Version.Compare(lower.Version) >= 0 {
			falling++
			continue
		}
		rising++
		isByDate = isByDate || lower.Date != "" && upper.Date > lower.Date
	}

	switch {
	case rising > falling && !isByDate: // the oldest is first
		return first(f.sections, func(s *section) bool { return s.Version.Compare(r.Version) > 0 })
	case isByDate:
		return first(sections, func(s *section) bool { return s.Date != "" && s.Date <= r.Date })
	}
	// Not the first that is lower: that may be a heading for a whole line, such as "3.0" above "3.0.19".
	lower := changelog.Filter(sections, func(s *section) bool { return s.Version.Compare(r.Version) < 0 })
	if len(lower) == 0 {
		return nil
	}
	return slices.MaxFunc(lower, func(a, b *section) int { return a.Version.Compare(b.Version) })
}

func first(sections []*section, fits func(*section) bool) *section {
	if i := slices.IndexFunc(sections, fits); i >= 0 {
		return sections[i]
	}
	return nil
}

// contentEnd returns the line after the file's text, less the link definitions at its end.
func (f *file) contentEnd() int {
	if len(f.sections) > 0 {
		return f.sections[len(f.sections)-1].contentEnd()
	}
	end := len(f.lines)
	for end > 0 && (isBlank(f.lines[end-1]) || definition.MatchString(f.lines[end-1])) {
		end--
	}
	return end
}
