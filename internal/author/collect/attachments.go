package collect

import (
	"bytes"
	"io/fs"
	"path"
	"slices"

	"changesite/internal/author"
	"changesite/internal/changelog"
	"changesite/internal/project"
)

// copyKeptAttachments brings along the files that a backport's new notes link to.
func (c *collector) copyKeptAttachments(ch *change, notes []*changelog.Note) error {
	for _, kept := range ch.keptNotes {
		origin := c.Project.Origin(kept.release)
		for _, name := range origin.Files {
			file := path.Join(project.FilesDir, name)
			// A file would be published even if its note is hidden.
			showsLink := func(n *changelog.Note) bool { return !n.Hidden && author.LinksTo(n.Text, file) }
			if !slices.ContainsFunc(notes, showsLink) {
				continue
			}
			if err := c.copyAttachment(origin, file); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyAttachment copies a file of another release's files/, unless the release has it already.
// The transaction refuses to replace a different one.
func (c *collector) copyAttachment(from project.Origin, file string) error {
	data, err := fs.ReadFile(c.Project.FS, path.Join(from.Folder, file))
	if err != nil {
		return err
	}
	name := path.Join(c.editor.Folder(), file)
	existing, isTaken := c.attached[name]
	if !isTaken {
		existing, err = fs.ReadFile(c.Project.FS, name)
		isTaken = err == nil
	}
	if !isTaken || !bytes.Equal(existing, data) {
		c.plan.Transaction.Create(name, data)
		c.attached[name] = data
	}
	return nil
}
