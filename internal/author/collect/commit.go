package collect

import (
	"slices"
	"strings"

	"changesite/internal/forge"
	"changesite/internal/forge/git"
	"changesite/internal/read/message"
)

// A commit is one of git's, with what its subject says of a pull request.
type commit struct {
	git.Commit
	message.Subject
	revertState

	isOutside bool // see markOutside

	links  forge.Links
	parsed *message.Message // see message
}

func newCommit(c git.Commit, links forge.Links) *commit {
	return &commit{Commit: c, Subject: message.ParseSubject(c.Message), links: links}
}

// message parses on first use, as few commits outside the range are ever read.
func (c *commit) message() *message.Message {
	if c.parsed == nil {
		c.parsed = message.Parse(c.Title, c.Body, c.Branch, c.links)
		if c.isMerge() {
			c.parsed.Listed = nil // the merged commits give their own notes
		}
	}
	return c.parsed
}

func (c *commit) isMerge() bool {
	return len(c.Parents) > 1
}

// pickedFrom returns the hashes that "git cherry-pick -x" recorded in the message.
func (c *commit) pickedFrom() []string {
	return c.message().BackportOf.Commits
}

func (c *commit) isCherryPick() bool {
	return len(c.pickedFrom()) > 0
}

// forkOwner returns whose fork a merge came from, if any. A branch of the
// repository itself says nothing of who wrote it.
func (c *commit) forkOwner() string {
	owner, _, _ := strings.Cut(c.links.Repository().Path(), "/")
	if strings.EqualFold(c.Owner, owner) {
		return ""
	}
	return c.Owner
}

func (c *commit) person() message.Person {
	return message.Person{Name: message.OneLine(c.Author), Email: c.Email}
}

func (c *commit) author() string {
	return creditOf(c.person())
}

func hashesOf(commits []*commit) []string {
	hashes := make([]string, len(commits))
	for i, c := range commits {
		hashes[i] = c.Hash
	}
	return hashes
}

func withoutMerges(commits []*commit) []*commit {
	return slices.DeleteFunc(slices.Clone(commits), (*commit).isMerge)
}
