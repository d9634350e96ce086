package collect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"changesite/internal/author"
	"changesite/internal/changelog"
	"changesite/internal/project"
)

// A Plan is the result of collecting a range, before anything is written.
type Plan struct {
	Range        string // as FROM..TO
	Release      changelog.Version
	Name         string            // of the release's file or folder, within the project
	Entries      []Entry           // every change of the range, the oldest first
	Notes        []*changelog.Note // the new ones
	Moved        []*changelog.Note // those that were unreleased
	Dependencies int               // how many changed ones the release will list

	// Transaction writes the new notes, moves the unreleased ones, and edits the release file.
	Transaction *project.Transaction

	content project.Content
}

// StillUnreleased returns the files that hold notes of a release's range, but
// cannot be moved, as they hold other things too.
func (p *Plan) StillUnreleased() []string {
	if p.Release == changelog.Unreleased {
		return nil
	}
	var files []string
	for _, entry := range p.Entries {
		for _, file := range entry.Files {
			if strings.HasPrefix(file, p.content.Unreleased()) {
				files = append(files, file)
			}
		}
	}
	return changelog.Distinct(files)
}

func (c *collector) makePlan(ctx context.Context, changes []*change) error {
	c.editor = author.Edit(c.Project, c.revs.release)
	c.plan = Plan{
		Range:       c.revs.String(),
		Release:     c.revs.release,
		Transaction: &project.Transaction{Label: "collect " + c.revs.String()},
		content:     c.Project.Content,
	}
	if err := c.planNotes(ctx, changes); err != nil {
		return err
	}
	if err := c.addIssueTitles(ctx, c.plan.Notes); err != nil {
		return err
	}
	if err := c.relinkOrphans(changes); err != nil {
		return err
	}
	if err := c.takeUnreleased(ctx, changes); err != nil {
		return err
	}
	dependencies, err := c.diffDependencies(ctx)
	if err != nil {
		return err
	}
	c.plan.Name = c.editor.Name()
	c.editor.Change(func(release *changelog.Release) { c.updateRelease(release, dependencies) })
	if err := c.editor.Save(c.plan.Transaction); err != nil {
		return err
	}
	if dependencies == nil {
		return nil
	}
	return c.dropShippedDependencies(dependencies.apply(nil))
}

// addNote plans a new note, and returns its file. All notes of one pull request
// share a file, in which no text is repeated.
func (c *collector) addNote(note *changelog.Note, ch *change) string {
	stem := fileStem(note, ch)
	siblings := c.newNotes[stem]
	i := slices.IndexFunc(siblings, func(sibling *changelog.Note) bool {
		return textKey(sibling) == textKey(note)
	})
	if i >= 0 {
		same := siblings[i]
		same.Related = changelog.Distinct(append(same.Related, note.Related...))
		return same.File
	}
	c.editor.AddNoteFile(note, stem)
	c.newNotes[stem] = append(siblings, note)
	c.plan.Notes = append(c.plan.Notes, note)
	return note.File
}

// updateRelease fills the keys of the release that are still empty, and updates its dependencies.
func (c *collector) updateRelease(release *changelog.Release, dependencies *dependencyDiff) {
	isVersion := c.revs.release != changelog.Unreleased
	if isVersion {
		if c.editor.Release.Date == "" { // nor does a source have one
			release.Date = c.revs.date
		}
		release.Previous = cmp.Or(release.Previous, c.revs.previous)
	}
	if dependencies == nil {
		return
	}
	updated := dependencies.apply(release.Dependencies)
	// That nothing has changed so far is not worth a file among the unreleased notes.
	if isVersion || len(updated) > 0 || release.Dependencies != nil {
		release.Dependencies = updated
		c.plan.Dependencies = len(updated)
	}
}
