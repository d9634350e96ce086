package changelog

import (
	"cmp"
	"slices"
	"sync"
)

// This file is the one rule for when notes of two releases are the same change.
//
// They match if they have the same wording and share a pull request. If neither
// release contains the other, or one is a pre-release of the other's version,
// they also match when
//
//   - they have the same wording, of minWords or more. Any length will do within
//     one version, or if neither names a pull request or a commit.
//   - they are the only notes of a shared pull request left once equal wordings
//     are paired, unless both have kinds and share none.
//
// Matches never chain: that A matches B, and B matches C, says nothing of A and C.

// minWords is the length from which a wording is no coincidence.
const minWords = 5

// A matcher knows the matches of a history's notes. It is safe for concurrent use.
type matcher struct {
	notes   map[*Note]*indexedNote
	matched map[*Release]func() // fills in the matches of a release's notes, once
}

// A matchFinder applies the rule. Its index is freed once every release is matched.
type matchFinder struct {
	history *History
	index   matchIndex
}

// newMatcher returns a matcher that knows only the notes that are included.
func newMatcher(h *History, isIncluded func(*Note) bool) *matcher {
	byRelease := make([][]indexedNote, len(h.Releases))
	count := 0
	for rank, r := range h.Releases {
		byRelease[rank] = indexNotes(Filter(r.Notes, isIncluded), r, rank)
		count += len(byRelease[rank])
	}
	finder := matchFinder{history: h, index: make(matchIndex, 2*count)}
	m := &matcher{notes: make(map[*Note]*indexedNote, count), matched: make(map[*Release]func(), len(h.Releases))}
	for rank, notes := range byRelease {
		for i := range notes {
			m.notes[notes[i].Note] = &notes[i]
			finder.index.add(&notes[i])
		}
		if len(notes) > 0 {
			m.matched[h.Releases[rank]] = sync.OnceFunc(func() { finder.matchRelease(notes) })
		}
	}
	return m
}

// indexed finds a note, or the note that it is a copy of.
func (m *matcher) indexed(n *Note) *indexedNote { return m.notes[cmp.Or(n.original, n)] }

// matches returns n's match in each release that has one, lowest first.
func (m *matcher) matches(n *indexedNote) []*indexedNote {
	m.matched[n.Release]()
	return n.matches
}

func (f matchFinder) matchRelease(notes []indexedNote) {
	prs := map[matchKey]bool{}
	for i := range notes {
		n := &notes[i]
		for key := range n.keys {
			if key.kind != prOnly {
				f.matchWording(n, key)
			} else if !prs[key] {
				prs[key] = true
				f.matchLeftovers(key, n.rank)
			}
		}
	}
	for i := range notes {
		n := &notes[i]
		slices.SortStableFunc(n.matches, func(a, b *indexedNote) int { return a.rank - b.rank })
		n.matches = slices.CompactFunc(n.matches, func(a, b *indexedNote) bool { return a.rank == b.rank })
	}
}

func (f matchFinder) matchWording(n *indexedNote, key matchKey) {
	for others := range f.index.neighbors(key, n.rank) {
		if f.keySuffices(key, n, others[0].Release) {
			n.matches = append(n.matches, others[0])
		}
	}
}

// keySuffices reports whether n matches the notes of another release that have one of its keys.
func (f matchFinder) keySuffices(key matchKey, n *indexedNote, other *Release) bool {
	switch key.kind {
	case wordingAndPR:
		return true
	case wordingNoOrigin:
		return f.history.mayRepeat(n.Release, other)
	case wordingOnly:
		isLongEnough := n.wording.words >= minWords || n.Release.Version.SameCore(other.Version)
		return isLongEnough && f.history.mayRepeat(n.Release, other)
	}
	return false
}

// matchLeftovers compares a release's notes of one pull request with those of each other release.
func (f matchFinder) matchLeftovers(pr matchKey, rank int) {
	own := f.index.in(pr, rank)
	for others := range f.index.neighbors(pr, rank) {
		isSameNote := len(own) == 1 && own[0].wording == others[0].wording // as most are
		if isSameNote || !f.history.mayRepeat(own[0].Release, others[0].Release) {
			continue
		}
		ownLeft := f.withoutWordingIn(others[0], own)
		othersLeft := f.withoutWordingIn(own[0], others)
		if len(ownLeft) == 1 && len(othersLeft) == 1 && kindsAgree(ownLeft[0].Note, othersLeft[0].Note) {
			ownLeft[0].matches = append(ownLeft[0].matches, othersLeft[0])
		}
	}
}

// withoutWordingIn returns the notes whose wording has no match in the release of other.
func (f matchFinder) withoutWordingIn(other *indexedNote, notes []*indexedNote) []*indexedNote {
	return Filter(notes, func(n *indexedNote) bool {
		for key := range n.keys {
			if f.keySuffices(key, n, other.Release) && len(f.index.in(key, other.rank)) > 0 {
				return false
			}
		}
		return true
	})
}

// mayRepeat reports whether one release is likely to tell of another's changes
// again: as a backport, or after a pre-release.
func (h *History) mayRepeat(a, b *Release) bool {
	return withinOneVersion(a, b) || !h.Contains(a, b) && !h.Contains(b, a)
}

// withinOneVersion reports whether one release is a pre-release of the other's version.
func withinOneVersion(a, b *Release) bool {
	return a.Version.SameCore(b.Version) && (a.Version.Prerelease() || b.Version.Prerelease())
}

// usualKinds knows that "fix" and "bug" are one kind.
var usualKinds = sync.OnceValue(func() *Taxonomy { return NewTaxonomy(&Config{}) })

// kindsAgree is false if both notes have kinds and share none.
func kindsAgree(a, b *Note) bool {
	if len(a.Kinds) == 0 || len(b.Kinds) == 0 {
		return true
	}
	kinds := slices.Collect(usualKinds().Kinds(a))
	return slices.ContainsFunc(b.Kinds, func(label string) bool {
		return slices.Contains(kinds, usualKinds().Kind(label))
	})
}
