package collect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"changesite/internal/author"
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
		isNeeded := usesAttachment(moving, name)
		if usesAttachment(staying, name) {
			if isNeeded {
				err = errors.Join(err, c.copyAttachment(origin, file))
			}
			continue
		}
		_, isCopied := c.attached[path.Join(c.editor.Folder(), file)]
		isShipped := isNeeded || isAdded(source)
		if isShipped && !isCopied && c.editor.MoveAttachment(origin, file) {
			continue
		}
		if isNeeded {
			err = errors.Join(err, c.copyAttachment(origin, file))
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

// usesAttachment reports whether a release lists one of its files/ as a download, or links to it anywhere.
func usesAttachment(release *changelog.Release, name string) bool {
	isListed := slices.ContainsFunc(release.Downloads, func(d changelog.Download) bool { return d.Name == name })
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(release) // a release is plain data
	return isListed || author.LinksTo(text.String(), path.Join(project.FilesDir, name))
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
