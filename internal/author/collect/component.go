package collect

import (
	"context"
	"path"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/read"
)

// folder returns the product's folder within the repository. It is "." for a single product.
func (c *collector) folder() string {
	if c.Project.Component == nil {
		return "."
	}
	return path.Join(c.prefix, c.Project.Component.Path)
}

// ownChanges returns those that touch a component's folder, other than the components within it.
func (c *collector) ownChanges(ctx context.Context, changes []*change) ([]*change, error) {
	if c.Project.Component == nil {
		return changes, nil
	}
	touching, err := c.markOutside(ctx, changes)
	if err != nil {
		return nil, err
	}
	total := len(changes)
	changes = slices.DeleteFunc(changes, func(ch *change) bool {
		return !slices.ContainsFunc(ch.nonMerges(), func(commit *commit) bool { return touching[commit.Hash] })
	})
	if len(changes) < total {
		c.Logf("Left out %d of %d changes, which do not touch %s.", total-len(changes), total, c.Project.Component.Name)
	}
	return changes, nil
}

// markOutside marks the commits that change files, but none of the component's.
// It returns those that do touch the component. An empty commit is neither.
func (c *collector) markOutside(ctx context.Context, changes []*change) (touching map[string]bool, err error) {
	if c.Project.Component == nil || len(changes) == 0 {
		return map[string]bool{}, nil
	}
	hashes := nonMergeHashes(changes)
	touching, err = c.git.Touching(ctx, hashes, c.folder(), c.nestedFolders())
	if err != nil {
		return nil, err
	}
	rest := slices.DeleteFunc(hashes, func(hash string) bool { return touching[hash] })
	outside, err := c.git.Touching(ctx, rest, ".", nil)
	for _, ch := range changes {
		for _, commit := range ch.nonMerges() {
			commit.isOutside = outside[commit.Hash]
		}
	}
	return touching, err
}

// nestedFolders returns those of other components that lie within this one's.
func (c *collector) nestedFolders() []string {
	own := c.folder()
	var nested []string
	for _, other := range c.Project.Others {
		for _, name := range []string{other.Component.Path, string(other.Content)} {
			name = path.Join(c.prefix, name)
			if name != own && read.Within(own, name) {
				nested = append(nested, name)
			}
		}
	}
	return nested
}

// isOutside reports whether all of a change's work is outside the component.
func (ch *change) isOutside() bool {
	return all(ch.nonMerges(), func(c *commit) bool { return c.isOutside })
}

// innerOfComponent returns the pull request's own commits, less those outside the component.
func (ch *change) innerOfComponent() []*commit {
	return changelog.Filter(ch.inner, func(c *commit) bool { return !c.isOutside })
}
