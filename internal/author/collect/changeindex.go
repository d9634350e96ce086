package collect

import "strings"

// shortHashLen is the length of the shortest hash that a message can name.
const shortHashLen = 7

// A changeIndex finds changes, and their commits, by how messages refer to them.
type changeIndex struct {
	byPR        map[int]*change
	allByPR     map[int][]*change // with those that repeat a number
	byShortHash map[string][]indexedCommit
}

type indexedCommit struct {
	hash   string // the commit's own, or another that it stands for
	commit *commit
	change *change
}

func newChangeIndex(changes []*change) *changeIndex {
	index := &changeIndex{
		byPR:        map[int]*change{},
		allByPR:     map[int][]*change{},
		byShortHash: map[string][]indexedCommit{},
	}
	for _, ch := range changes {
		index.addPR(ch)
		for _, c := range ch.commits() {
			index.addHash(c.Hash, c, ch)
		}
	}
	return index
}

// addPR keeps the first change with a number. A cherry-pick has its original's number too, and gives way.
func (index *changeIndex) addPR(ch *change) {
	if ch.pr == 0 {
		return
	}
	index.allByPR[ch.pr] = append(index.allByPR[ch.pr], ch)
	first := index.byPR[ch.pr]
	if first == nil || (first.head != nil && first.head.isCherryPick()) {
		index.byPR[ch.pr] = ch
	}
}

func (index *changeIndex) addHash(hash string, c *commit, ch *change) {
	short := hash[:shortHashLen]
	index.byShortHash[short] = append(index.byShortHash[short], indexedCommit{hash, c, ch})
}

// findHash takes a hash that may be abbreviated. It returns the zero value for one that it does not know.
func (index *changeIndex) findHash(hash string) indexedCommit {
	for _, candidate := range index.byShortHash[hash[:shortHashLen]] {
		if strings.HasPrefix(candidate.hash, hash) {
			return candidate
		}
	}
	return indexedCommit{}
}
