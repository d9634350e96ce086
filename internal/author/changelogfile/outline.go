package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
)

// A group is a heading, and all that stands below it, with its subheadings.
type group struct {
	heading chunk
	body    []chunk
}

// outline cuts a body into the chunks above its first heading, and the groups of its outermost headings.
func outline(body []chunk) (loose []chunk, groups []group) {
	for _, c := range body {
		last := len(groups) - 1
		switch {
		case c.isHeading() && (last < 0 || c.depth <= groups[last].heading.depth):
			groups = append(groups, group{heading: c})
		case last < 0:
			loose = append(loose, c)
		default:
			groups[last].body = append(groups[last].body, c)
		}
	}
	return loose, groups
}

// filterOutline returns the chunks that pass a test, and the headings above them.
// A heading is itself put to the test only if nothing stands below it.
func filterOutline(body []chunk, test func(chunk) bool) []chunk {
	loose, groups := outline(body)
	passed := changelog.Filter(loose, test)
	for _, g := range groups {
		below := filterOutline(g.body, test)
		if len(below) > 0 || (len(g.body) == 0 && test(g.heading)) {
			passed = slices.Concat(passed, []chunk{g.heading}, below)
		}
	}
	return passed
}

// merge adds chunks to a body, each below the headings that it had.
func merge(body, more []chunk) []chunk {
	loose, groups := outline(body)
	moreLoose, moreGroups := outline(more)
	known := len(groups) // a heading that more repeats stays repeated
	for _, g := range moreGroups {
		i := slices.IndexFunc(groups[:known], func(other group) bool { return isSameHeading(other.heading, g.heading) })
		if i >= 0 {
			groups[i].body = merge(groups[i].body, g.body)
		} else {
			groups = append(groups, g)
		}
	}
	merged := slices.Concat(loose, moreLoose)
	for _, g := range groups {
		merged = slices.Concat(merged, []chunk{g.heading}, g.body)
	}
	return merged
}

func isSameHeading(a, b chunk) bool {
	return a.isHeading() && b.isHeading() && normalize(a.text) == normalize(b.text)
}
