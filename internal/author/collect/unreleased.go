package collect

import (
	"context"
	"maps"
	"slices"

	"changesite/internal/author"
	"changesite/internal/changelog"
)

// unreleased returns the notes that the collected release may take from, or nil.
func (c *collector) unreleased() *changelog.Release {
	if c.revs.release == changelog.Unreleased {
		return nil
	}
	return c.Project.Find(changelog.Unreleased)
}

// findCommitsElsewhere sets c.elsewhere, if anything depends on it.
func (c *collector) findCommitsElsewhere(ctx context.Context) error {
	if c.unreleased() == nil {
		return nil
	}
	log, err := c.git.Range(ctx, c.git.Resolve(ctx, "HEAD"), c.revs.toHash)
	c.elsewhere = make(map[string]bool, len(log))
	for _, commit := range log {
		c.elsewhere[commit.Hash] = true
	}
	return err
}

// takeUnreleased moves the unreleased note files of the range's changes to the
// release. A file stays if it also has a note of another change.
func (c *collector) takeUnreleased(ctx context.Context, changes []*change) error {
	unreleased := c.unreleased()
	if unreleased == nil {
		return nil
	}
	byFile := map[string][]*changelog.Note{}
	for _, note := range unreleased.Notes {
		if note.File != "" {
			byFile[note.File] = append(byFile[note.File], note)
		}
	}
	isShipped := c.shippedNotes(changes, byFile)
	isOfOtherChange := func(n *changelog.Note) bool { return !isShipped(n) && (n.PR != 0 || n.Commit != "") }

	moved := map[string]string{}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		notes := byFile[file]
		if slices.ContainsFunc(notes, isShipped) && !slices.ContainsFunc(notes, isOfOtherChange) {
			moved[file] = c.editor.MoveNoteFile(file)
			c.plan.Moved = append(c.plan.Moved, notes...)
		}
	}
	if err := c.takeReleaseFile(ctx, moved); err != nil {
		return err
	}
	for _, entry := range c.plan.Entries {
		for i, file := range entry.Files {
			if to, ok := moved[file]; ok {
				entry.Files[i] = to
			}
		}
	}
	return c.takeAttachments(ctx, unreleased, moved)
}

// shippedNotes returns a test for whether an unreleased note describes a change of the range.
func (c *collector) shippedNotes(changes []*change, byFile map[string][]*changelog.Note) func(*changelog.Note) bool {
	files := map[string]bool{}
	var shipped []*change
	prs := map[int]bool{}
	for i, entry := range c.plan.Entries {
		for _, file := range entry.Files {
			if byFile[file] == nil {
				continue
			}
			files[file] = true
			shipped = append(shipped, changes[i])
			for _, pr := range changes[i].prs() {
				if pr != 0 {
					prs[pr] = true
				}
			}
		}
	}
	commits := newChangeIndex(shipped)
	return func(note *changelog.Note) bool {
		isAlone := len(byFile[note.File]) == 1
		if files[note.File] && (isAlone || note.PR == 0) {
			return true
		}
		namesShippedCommit := len(note.Commit) >= shortHashLen && commits.findHash(note.Commit).commit != nil
		return prs[note.PR] || namesShippedCommit
	}
}

// dropShippedDependencies takes what the release now lists out of the unreleased list.
func (c *collector) dropShippedDependencies(shipped []changelog.Dependency) error {
	unreleased := c.unreleased()
	if unreleased == nil || len(unreleased.Dependencies) == 0 || len(c.elsewhere) > 0 || c.tookReleaseFile {
		return nil
	}
	editor := author.Edit(c.Project, changelog.Unreleased)
	editor.Change(func(release *changelog.Release) {
		var rest []changelog.Dependency
		for _, d := range release.Dependencies {
			i := slices.IndexFunc(shipped, func(s changelog.Dependency) bool {
				return s.Name == d.Name && s.From == d.From
			})
			if i >= 0 {
				d.From = shipped[i].To
			}
			if i < 0 || d.From != d.To {
				rest = append(rest, d)
			}
		}
		release.Dependencies = rest
	})
	return editor.Save(c.plan.Transaction)
}
