package changelog

import (
	"cmp"
	"slices"
)

// This file says what follows from a note's matches: for an upgrade, for a
// stable release's page, for "also in" and for search.

// Repeats are the other releases that have a note or an advisory, lowest first.
// An upgrade only asks whether one of its ends contains one of them.
type Repeats struct {
	// Matches have the same change. A target that contains none may lack it.
	Matches []*Release
	// Known are those whose users need not read it again.
	Known []*Release
	// Successors are those whose note is listed in its place.
	Successors []*Release
}

// NoteRepeats returns the releases that have a match for n.
func (h *History) NoteRepeats(n *Note) Repeats {
	var repeats Repeats
	m := h.matcher()
	own := m.indexed(n)
	for _, match := range m.matches(own) {
		repeats.Matches = append(repeats.Matches, match.Release)
		if own.wording == match.wording || !h.requiresAction(own.ReleaseNote) {
			repeats.Known = append(repeats.Known, match.Release)
		}
		if h.isSupersededBy(own, match) {
			repeats.Successors = append(repeats.Successors, match.Release)
		}
	}
	return repeats
}

// isSupersededBy reports whether a later match is listed in the place of own. A required action survives.
func (h *History) isSupersededBy(own, match *indexedNote) bool {
	losesAction := h.requiresAction(own.ReleaseNote) && !h.requiresAction(match.ReleaseNote)
	return h.Contains(match.Release, own.Release) && !losesAction && !h.mustShowBoth(own, match)
}

// mustShowBoth reports whether readers need both of two matches: only one requires
// action, and they say different things.
func (h *History) mustShowBoth(a, b *indexedNote) bool {
	return h.requiresAction(a.ReleaseNote) != h.requiresAction(b.ReleaseNote) && !saysMuchTheSame(a, b)
}

func saysMuchTheSame(a, b *indexedNote) bool {
	return a.wording == b.wording || mostlySameWords(a.Text, b.Text)
}

func (h *History) requiresAction(n ReleaseNote) bool {
	return n.ActionRequired || h.nodes[n.Release].group.inheritsAction()[n.Note]
}

// findInheritedActions returns the notes that take over a required action from a pre-release's.
func (h *History) findInheritedActions(group *versionGroup) map[*Note]bool {
	inherits := map[*Note]bool{}
	for _, r := range Filter(group.releases, func(r *Release) bool { return r.Version.Prerelease() }) {
		for _, n := range r.Notes {
			if !n.ActionRequired && !inherits[n] {
				continue
			}
			m := group.matcher()
			own := m.indexed(n)
			for _, match := range m.matches(own) {
				follows := withinOneVersion(r, match.Release) && h.Contains(match.Release, r)
				if follows && saysMuchTheSame(own, match) {
					inherits[match.Note] = true
				}
			}
		}
	}
	return inherits
}

// Notes returns r's own notes as they are shown: one that takes over a required
// action from a pre-release is a copy that requires action.
func (h *History) Notes(r *Release) []ReleaseNote {
	notes := r.ReleaseNotes()
	for i, n := range notes {
		notes[i] = h.shown(n)
	}
	return notes
}

func (h *History) shown(n ReleaseNote) ReleaseNote {
	if !n.ActionRequired && h.requiresAction(n) {
		n.Note = n.clone()
		n.ActionRequired = true
	}
	return n
}

// clone returns a copy that has the same matches.
func (n *Note) clone() *Note {
	copied := *n
	copied.original = cmp.Or(n.original, n)
	return &copied
}

// AdvisoryRepeats returns the releases that have an advisory with the same id.
// Of those, a release on the same branch does not make it known: it is
// published again because the first fix fell short.
func (h *History) AdvisoryRepeats(a ReleaseAdvisory) Repeats {
	releases := h.advisories()[a.Key()]
	i, _ := SearchReleases(releases, a.Release.Version)
	nearest := releases[max(0, i-maxNeighbors):min(len(releases), i+maxNeighbors+1)]
	matches := Filter(nearest, func(r *Release) bool { return r != a.Release })
	known := Filter(matches, func(r *Release) bool { return h.mayRepeat(a.Release, r) })
	return Repeats{Matches: matches, Known: known}
}

func (h *History) indexAdvisories() map[string][]*Release {
	releases := map[string][]*Release{}
	for _, r := range h.Releases {
		for i := range r.Security {
			key := r.Security[i].Key()
			releases[key] = append(releases[key], r)
		}
	}
	return releases
}

// containsAny reports whether r contains one of the releases.
func (h *History) containsAny(r *Release, releases []*Release) bool {
	return slices.ContainsFunc(releases, func(other *Release) bool { return h.Contains(r, other) })
}

// maxAlsoIn keeps a note that every release repeats from filling every page.
const maxAlsoIn = 12

// AlsoIn returns n's first match on each other release line, highest first.
// A pre-release counts only until a stable release repeats the note.
func (h *History) AlsoIn(n ReleaseNote) []ReleaseNote {
	var others []ReleaseNote
	m := h.nodes[n.Release].group.matcher()
	for _, match := range m.matches(m.indexed(n.Note)) {
		version := match.Release.Version
		last := len(others) - 1
		switch {
		case version.SameLine(n.Release.Version):
			continue
		case last < 0 || !others[last].Release.Version.SameLine(version):
			others = append(others, match.ReleaseNote)
		case others[last].Release.Version.Prerelease() && !version.Prerelease():
			others[last] = match.ReleaseNote
		}
	}
	slices.Reverse(others)
	return others[:min(len(others), maxAlsoIn)]
}

// A Change is a note and its matches, each with a release whose page lists it
// and its anchor there, highest release first.
type Change []ReleaseNote

// Changes sorts all notes into changes, by the highest release that has each as
// its own. As matches never chain, a note can be in several.
func (h *History) Changes() map[*Release][]Change {
	m := h.matcher()
	changes := map[*Release][]Change{}
	covered := make(map[*indexedNote]bool, len(m.notes))
	inherited := map[*indexedNote][]ReleaseNote{} // as the pages of stable releases list them
	for _, r := range slices.Backward(h.Releases) {
		for _, n := range h.Cumulative(r).Notes {
			if own := m.indexed(n.Note); n.Release != r {
				inherited[own] = append(inherited[own], ReleaseNote{n.Note, r})
			}
		}
	}
	for _, r := range slices.Backward(h.Releases) {
		for _, n := range r.Notes {
			own := m.indexed(n)
			matches := m.matches(own) // even of a covered note, as the index is freed once every release is matched
			if covered[own] {
				continue
			}
			var change Change
			matches = Filter(matches, func(match *indexedNote) bool { return !h.mustShowBoth(own, match) })
			for _, member := range append(matches, own) {
				covered[member] = true
				change = append(change, h.shown(member.ReleaseNote))
				change = append(change, inherited[member]...)
			}
			slices.SortStableFunc(change, func(a, b ReleaseNote) int {
				return b.Release.Version.Compare(a.Release.Version)
			})
			changes[r] = append(changes[r], change)
		}
	}
	return changes
}
