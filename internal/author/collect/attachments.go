package collect

import (
	"context"
	"errors"
	"path"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/forge/git"
	"changesite/internal/project"
)

// copyKeptAttachments brings along the files that a backport's new notes link to.
func (c *collector) copyKeptAttachments(ch *change, notes []*changelog.Note) error {
	for _, kept := range ch.keptNotes {
		origin := c.Project.Origin(kept.release)
		for _, name := range origin.Files {
			file := path.Join(project.FilesDir, name)
			showsLink := func(n *changelog.Note) bool { return !n.Hidden && n.LinksTo(file) }
			if !slices.ContainsFunc(notes, showsLink) {
				continue
			}
			if err := c.editor.CopyAttachment(origin, file); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeAttachments brings along the unreleased files that what has moved links to, and those that
// the range added and nothing links to. One that something unreleased still links to also stays.
func (c *collector) takeAttachments(ctx context.Context, unreleased *changelog.Release, moved map[string]string) error {
	origin := c.Project.Origin(unreleased)
	if len(origin.Files) == 0 {
		return nil
	}
	isAdded, err := c.addedInRange(ctx)
	if err != nil {
		return err
	}
	moving, staying := c.splitUnreleased(unreleased, moved)
	for _, name := range origin.Files {
		file := path.Join(project.FilesDir, name)
		source := path.Join(origin.Folder, file)
		isNeeded := moving.LinksTo(file)
		if staying.LinksTo(file) {
			if isNeeded {
				err = errors.Join(err, c.editor.CopyAttachment(origin, file))
			}
			continue
		}
		isShipped := isNeeded || isAdded(source)
		if isShipped && c.editor.MoveAttachment(origin, file) {
			continue
		}
		if isNeeded {
			err = errors.Join(err, c.editor.CopyAttachment(origin, file))
			c.plan.Transaction.Remove(source)
		} else {
			c.Logf("%s stays unreleased; move it by hand if it belongs to %s.", source, c.revs.release)
		}
	}
	return err
}

// splitUnreleased returns the part of what is unreleased that goes to the release, and the rest.
func (c *collector) splitUnreleased(
	unreleased *changelog.Release, moved map[string]string,
) (moving, staying *changelog.Release) {
	moving = new(changelog.Release)
	staying = new(*unreleased)
	if c.tookReleaseFile {
		moving, staying = staying, moving
	}
	moving.Notes = c.plan.Moved
	staying.Notes = changelog.Filter(unreleased.Notes, func(n *changelog.Note) bool {
		return moved[c.Project.FileOf(unreleased, n)] == ""
	})
	return moving, staying
}

// addedInRange returns a test for whether the range's end has a file as it is now, and its start has not.
func (c *collector) addedInRange(ctx context.Context) (func(name string) bool, error) {
	end, err := c.git.Tree(ctx, c.revs.toHash)
	var start git.Tree
	if err == nil && c.revs.fromHash != "" {
		start, err = c.git.Tree(ctx, c.revs.fromHash)
	}
	return func(name string) bool {
		fromRoot := path.Join(c.prefix, name)
		isSame, err := git.Holds(c.Project.FS, name, end[fromRoot])
		return err == nil && isSame && start[fromRoot] != end[fromRoot]
	}, err
}
