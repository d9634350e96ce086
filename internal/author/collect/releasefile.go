package collect

import (
	"context"
	"path"
	"reflect"

	"changesite/internal/author"
	"changesite/internal/changelog"
	"changesite/internal/read"
	"changesite/internal/read/yamlfile"
)

// takeReleaseFile merges the unreleased release file into the release, and adds it to moved.
// That takes proof that the range wrote all of it, as it may speak of later changes.
func (c *collector) takeReleaseFile(ctx context.Context, moved map[string]string) error {
	unreleased := author.Edit(c.Project.Own(), changelog.Unreleased)
	file := unreleased.Origin().File
	if file == "" {
		return nil
	}
	text, err := read.Text(c.Project.FS, file)
	if err != nil {
		return err
	}
	now, _ := yamlfile.DecodeRelease(file, text) // the project has loaded it
	if sayTheSame(now, &changelog.Release{Version: now.Version}) {
		return nil
	}
	atStart, err := c.releaseFileAt(ctx, c.revs.fromHash, file)
	if err != nil {
		return err
	}
	atEnd, err := c.releaseFileAt(ctx, c.revs.toHash, file)
	if err != nil {
		return err
	}

	var reason string
	switch {
	case !reflect.DeepEqual(now, atEnd):
		reason = c.revs.to + " does not have it as it is now"
	case sayTheSame(now, atStart):
		reason = c.revs.from + " had it already"
	case !c.editor.TakeReleaseFile(unreleased):
		reason = "it contradicts the release"
	}
	if reason != "" {
		c.Logf("%s stays unreleased, as %s; move by hand what belongs to %s.", file, reason, c.revs.release)
		return nil
	}
	c.tookReleaseFile = true
	moved[file] = c.editor.Origin().ReleaseFile()
	c.plan.Moved = append(c.plan.Moved, now.Notes...)
	c.Logf("%s goes into %s, as %s has it.", file, c.revs.release, c.revs.to)
	return nil
}

// releaseFileAt returns what a commit's version of a release file says. It is empty if there is none to read.
func (c *collector) releaseFileAt(ctx context.Context, hash, file string) (*changelog.Release, error) {
	if hash == "" {
		return new(changelog.Release), nil
	}
	text, found, err := c.git.FileAt(ctx, hash, path.Join(c.prefix, file))
	release, diags := yamlfile.DecodeRelease(file, text)
	if !found || diags.Err() != nil {
		return new(changelog.Release), err
	}
	return release, nil
}

// sayTheSame compares two release files apart from their dependencies, which collect keeps up to date itself.
func sayTheSame(a, b *changelog.Release) bool {
	withSameDependencies := *a
	withSameDependencies.Dependencies = b.Dependencies
	return reflect.DeepEqual(&withSameDependencies, b)
}
