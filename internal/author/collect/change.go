package collect

import (
	"slices"

	"changesite/internal/forge/github"
	"changesite/internal/read/message"
)

// A change is a pull request with its commits, or a commit that has none.
type change struct {
	pr int // 0 if there is no pull request
	// head is the merge, the squash or the lone commit. A rebased pull request
	// has none, nor has one that is known only by its number.
	head  *commit
	inner []*commit // the pull request's own commits, oldest first

	// What GitHub adds.
	pull        *github.Pull
	description *message.Message // the pull request's title and body
	login       string           // the author's

	revertState
	originals []*change       // what it is a backport of, or reapplies
	keptNotes []keptNotes     // those that the project has for its originals
	noteFiles []committedFile // those that its own commits add
	orphans   []*orphan       // notes of the commits that it was rewritten from
}

// commits returns all commits of the change, oldest first.
func (ch *change) commits() []*commit {
	if ch.head == nil {
		return ch.inner
	}
	return append(slices.Clip(ch.inner), ch.head)
}

// nonMerges returns the commits that do the change's work.
func (ch *change) nonMerges() []*commit {
	return withoutMerges(ch.commits())
}

func nonMergeHashes(changes []*change) []string {
	var hashes []string
	for _, ch := range changes {
		hashes = append(hashes, hashesOf(ch.nonMerges())...)
	}
	return hashes
}

// last returns the newest commit of a change that has any.
func (ch *change) last() *commit {
	if ch.head == nil {
		return ch.inner[len(ch.inner)-1]
	}
	return ch.head
}

// identifyingCommit returns the hash by which a run without GitHub, or without the
// other branch, recognizes the change's notes. It is empty if a number serves for that.
func (ch *change) identifyingCommit() string {
	if last := ch.last(); last.PR == 0 {
		return last.Hash
	}
	return ""
}

// prs returns the pull requests that a change's notes may stand under.
func (ch *change) prs() []int {
	prs := []int{ch.pr}
	for _, original := range ch.originals {
		prs = append(prs, original.pr)
	}
	return prs
}

// messages returns those that describe the change as a whole, the most recent first.
func (ch *change) messages() []*message.Message {
	var messages []*message.Message
	if ch.description != nil {
		messages = append(messages, ch.description)
	}
	if ch.head != nil {
		messages = append(messages, ch.head.message())
	}
	return messages
}

// innerMessages returns those of the pull request's own commits, less the ones that cancel out.
func (ch *change) innerMessages() []*message.Message {
	var messages []*message.Message
	for _, c := range ch.innerOfComponent() {
		if !c.cancelsOut() {
			messages = append(messages, c.message())
		}
	}
	return messages
}

func (ch *change) allMessages() []*message.Message {
	return append(ch.messages(), ch.innerMessages()...)
}

func (ch *change) title() string {
	if messages := ch.messages(); len(messages) > 0 {
		return messages[0].Title
	}
	return ""
}

// labels returns those that the pull request has on GitHub.
func (ch *change) labels() []string {
	if ch.pull == nil {
		return nil
	}
	return ch.pull.Labels
}

// author is never whoever merged the change.
func (ch *change) author() string {
	if ch.pull != nil || ch.login != "" {
		return ch.login
	}
	if ch.head != nil && ch.head.forkOwner() != "" {
		return ch.head.forkOwner()
	}
	for _, c := range ch.nonMerges() {
		if author := c.author(); author != "" {
			return author
		}
	}
	return ""
}

// isPlainMerge reports whether the change is a merge of branches, with no pull request.
func (ch *change) isPlainMerge() bool {
	return ch.pr == 0 && ch.head != nil && ch.head.isMerge()
}

func (ch *change) hasOnlyCherryPicks() bool {
	return all(ch.nonMerges(), (*commit).isCherryPick)
}

func (ch *change) isBackport() bool {
	return len(ch.originals) > 0 || ch.hasOnlyCherryPicks()
}
