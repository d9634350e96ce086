package collect

import (
	"context"
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/forge/git"
)

// warnOfSkippedTags names the stable tags within the range that the project has no release for.
func (c *collector) warnOfSkippedTags(ctx context.Context, log []git.Commit) error {
	var tags []string
	for _, v := range slices.SortedFunc(maps.Values(c.tags.versions), changelog.Version.Compare) {
		isBetween := v.Compare(c.revs.previous) > 0 && v.Compare(c.revs.release) < 0
		if isBetween && !v.Prerelease() && c.Project.Find(v) == nil {
			tags = append(tags, c.tags.tagOf(v))
		}
	}
	if len(tags) == 0 {
		return nil
	}
	hashes, err := c.git.TaggedCommits(ctx)
	if err != nil {
		return err
	}
	inRange := make(map[string]bool, len(log))
	for _, commit := range log {
		inRange[commit.Hash] = true
	}
	skipped := changelog.Filter(changelog.Distinct(tags), func(tag string) bool { return inRange[hashes[tag]] })
	if len(skipped) == 0 {
		return nil
	}
	command := "changesite collect " + skipped[0]
	if c.Project.Component != nil {
		command += " --component " + c.Project.Component.Name
	}
	c.Logf("The project has no release for %s, whose changes go to %s; "+
		"to keep them apart, collect each such tag first, as in '%s'.",
		strings.Join(skipped, ", "), c.revs.release, command)
	return nil
}
