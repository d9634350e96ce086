package changelog

import (
	"iter"
	"sort"
)

// An indexedNote is a note in a matchIndex.
type indexedNote struct {
	ReleaseNote
	rank    int // of its release, from the lowest
	wording wording
	matches []*indexedNote // see matcher.matches
}

func indexNotes(notes []*Note, r *Release, rank int) []indexedNote {
	indexed := make([]indexedNote, len(notes))
	for i, n := range notes {
		indexed[i] = indexedNote{ReleaseNote: ReleaseNote{n, r}, rank: rank, wording: n.wording()}
	}
	return indexed
}

// A matchKey is something that two notes may have in common.
type matchKey struct {
	kind    keyKind
	wording uint64
	pr      int
}

type keyKind int

const (
	wordingAndPR    keyKind = iota
	wordingNoOrigin         // see Note.hasOrigin
	wordingOnly
	prOnly
)

// hash stands for the key in an index, where it takes a third of the room.
func (k matchKey) hash() uint64 {
	return ((k.wording^uint64(k.pr))*hashPrime ^ uint64(k.kind)) * hashPrime
}

// keys yields the keys that lead to n's matches, the surest first.
func (n *indexedNote) keys(yield func(matchKey) bool) {
	hash := n.wording.hash
	for pr := range n.pullRequests {
		if !yield(matchKey{kind: wordingAndPR, wording: hash, pr: pr}) {
			return
		}
	}
	if !n.hasOrigin() && !yield(matchKey{kind: wordingNoOrigin, wording: hash}) {
		return
	}
	if !yield(matchKey{kind: wordingOnly, wording: hash}) {
		return
	}
	for pr := range n.pullRequests {
		if !yield(matchKey{kind: prOnly, pr: pr}) {
			return
		}
	}
}

// hasOrigin reports whether the note names a pull request or a commit.
func (n *Note) hasOrigin() bool { return n.PR != 0 || len(n.Related) > 0 || n.Commit != "" }

// pullRequests yields the note's own pull request and the related ones, each once.
func (n *Note) pullRequests(yield func(int) bool) {
	if n.PR != 0 && !yield(n.PR) {
		return
	}
	for _, pr := range n.Related {
		if pr != n.PR && !yield(pr) {
			return
		}
	}
}

// A matchIndex lists the notes that have each key, lowest release first.
type matchIndex map[uint64][]*indexedNote

// add takes notes in the order of their releases.
func (index matchIndex) add(n *indexedNote) {
	alone := []*indexedNote{n} // most keys have one note, and so can share one list
	for key := range n.keys {
		hash := key.hash()
		if others := index[hash]; others != nil {
			index[hash] = append(others, n)
		} else {
			index[hash] = alone
		}
	}
}

// in returns the notes of one release that have a key.
func (index matchIndex) in(key matchKey, rank int) []*indexedNote {
	notes := index[key.hash()]
	start, end := rankBounds(notes, rank)
	return notes[start:end]
}

// rankBounds returns where the notes of one release start and end.
func rankBounds(notes []*indexedNote, rank int) (start, end int) {
	start = sort.Search(len(notes), func(i int) bool { return notes[i].rank >= rank })
	end = sort.Search(len(notes), func(i int) bool { return notes[i].rank > rank })
	return start, end
}

// maxNeighbors is how many lower and how many higher releases with a note's
// wording or pull request it is compared with. It keeps the work linear where
// every release repeats a note.
const maxNeighbors = 32

// neighbors yields, release by release, the notes with a key in the nearest other releases.
func (index matchIndex) neighbors(key matchKey, rank int) iter.Seq[[]*indexedNote] {
	return func(yield func([]*indexedNote) bool) {
		notes := index[key.hash()]
		start, end := rankBounds(notes, rank)
		lower, higher := notes[:start], notes[end:]
		for i := 0; i < maxNeighbors && len(lower) > 0; i++ {
			start, _ := rankBounds(lower, lower[len(lower)-1].rank)
			if !yield(lower[start:]) {
				return
			}
			lower = lower[:start]
		}
		for i := 0; i < maxNeighbors && len(higher) > 0; i++ {
			_, end := rankBounds(higher, higher[0].rank)
			if !yield(higher[:end]) {
				return
			}
			higher = higher[end:]
		}
	}
}
