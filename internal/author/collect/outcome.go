package collect

import (
	"context"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/forge/git"
	"changesite/internal/read/yamlfile"
)

// An Outcome is what became of a change.
type Outcome string

// The outcomes.
const (
	Collected    Outcome = "collected"
	SaidNone     Outcome = "said NONE"
	Reverted     Outcome = "reverted"
	AlreadyThere Outcome = "already there"
	NoNote       Outcome = "no note found"
)

// Outcomes lists them in the order in which they are shown.
var Outcomes = []Outcome{Collected, SaidNone, Reverted, AlreadyThere, NoNote}

// An Entry reports on one change.
type Entry struct {
	Outcome Outcome
	PR      int // 0 if the change has no pull request
	Title   string
	Commits []string // their hashes, the oldest first
	Files   []string // where its notes are, within the project
}

// planNotes decides the outcome of each change, and plans the new notes.
func (c *collector) planNotes(ctx context.Context, changes []*change) error {
	if err := c.findCommittedFiles(ctx, changes); err != nil {
		return err
	}
	c.checkedOut = c.isCheckedOut(ctx, changes)
	if err := c.findCommitsElsewhere(ctx); err != nil {
		return err
	}
	existing := c.existingNotes(ctx, changes)
	if err := c.adoptOrphans(ctx, changes, existing); err != nil {
		return err
	}

	for _, ch := range changes {
		outcome, files, err := c.planChange(ctx, ch, existing(ch))
		if err != nil {
			return err
		}
		c.plan.Entries = append(c.plan.Entries, Entry{
			Outcome: outcome,
			PR:      ch.pr,
			Title:   ch.title(),
			Commits: hashesOf(ch.commits()),
			Files:   changelog.Distinct(files),
		})
	}
	return c.warnOfStaleNotes(ctx, changes, existing)
}

// isCheckedOut reports whether the project's files are those of the range's own branch.
func (c *collector) isCheckedOut(ctx context.Context, changes []*change) bool {
	if c.revs.release == changelog.Unreleased {
		return true // only a version's notes are collected from another branch
	}
	hasNoteFiles := slices.ContainsFunc(changes, func(ch *change) bool { return len(ch.noteFiles) > 0 })
	if !hasNoteFiles {
		return false // nothing depends on the answer
	}
	return git.Repo{Dir: c.Dir}.Contains(ctx, "HEAD", c.revs.toHash)
}

// planChange returns the outcome of a change, and the files of its notes.
func (c *collector) planChange(ctx context.Context, ch *change, existing noteIndexes) (Outcome, []string, error) {
	notes, saidNone := c.notesOf(ch)
	if c.cancelsOut(ch) {
		return Reverted, nil, nil
	}
	if len(ch.noteFiles) > 0 {
		if c.checkedOut {
			return AlreadyThere, c.locateCommittedFiles(ch), nil
		}
		committed, err := c.readCommittedFiles(ctx, ch)
		if err != nil {
			return "", nil, err
		}
		notes = committed
	}

	fresh, files := c.withoutExisting(ch, notes, existing)
	if exceedsSizeLimit(fresh) {
		c.Logf("The notes of %.12s are over the limit of %d kB, and are left out; add a shorter one.",
			ch.last().Hash, changelog.MaxNoteSize>>10)
		fresh = nil
	}
	for _, note := range fresh {
		file := c.addNote(note, ch)
		files = append(files, file)
		if note.Hidden {
			c.Logf("%s has a hidden note, as the one that it copies is hidden.", file)
		}
	}
	if err := c.copyKeptAttachments(ch, fresh); err != nil {
		return "", nil, err
	}
	switch {
	case len(fresh) > 0:
		return Collected, files, nil
	case len(files) > 0:
		return AlreadyThere, files, nil
	case saidNone:
		return SaidNone, nil, nil
	}
	return NoNote, nil, nil
}

// withoutExisting returns the notes that the project lacks, and the files that hold the others.
func (c *collector) withoutExisting(
	ch *change, notes []*changelog.Note, existing noteIndexes,
) (fresh []*changelog.Note, files []string) {
	if len(notes) == 0 { // somebody may have written one by hand
		for _, found := range existing.findAll(ch) {
			files = append(files, c.fileOf(found))
		}
	}
	for _, o := range ch.orphans {
		files = append(files, o.File)
	}
	for _, note := range notes {
		if found, ok := existing.findNote(ch, note); ok {
			files = append(files, c.fileOf(found))
		} else {
			fresh = append(fresh, note)
		}
	}
	return fresh, files
}

// cancelsOut reports whether a change is dropped for a revert within the range.
func (c *collector) cancelsOut(ch *change) bool {
	if ch.isReverted() {
		return true
	}
	if !ch.onlyReverts() {
		return false
	}
	// The revert of a revert stays if it has the note that the first attempt lacked.
	if len(ch.originals) != 1 || len(c.chooseTexts(ch.originals[0], false).Notes) > 0 {
		return true
	}
	own := c.chooseTexts(ch, false)
	hasExplicitNote := own.source == explicit && len(own.Notes) > 0
	return !hasExplicitNote
}

// exceedsSizeLimit keeps a stranger's pull request from giving a file that the project would refuse.
func exceedsSizeLimit(notes []*changelog.Note) bool {
	size := 0
	for _, note := range notes {
		size += len(yamlfile.EncodeNote(note))
		if size > changelog.MaxNoteSize {
			return true
		}
	}
	return false
}

func (c *collector) fileOf(note changelog.ReleaseNote) string {
	return c.Project.FileOf(note.Release, note.Note)
}
