package collect

import (
	"context"
	"slices"

	"changesite/internal/changelog"
)

// warnOfStaleNotes names the notes that were collected before their changes were reverted.
// It may mark more reverts, so the outcomes must be settled by now.
func (c *collector) warnOfStaleNotes(ctx context.Context, changes []*change, existing func(*change) noteIndexes) error {
	prereleases := c.openPrereleases()
	earlier, err := c.changesOfPrereleases(ctx, prereleases)
	if err != nil {
		return err
	}
	if len(earlier) > 0 {
		changes = slices.Concat(earlier, changes)
		markReverts(changes, c.commitExists(ctx))
	}
	var indexes noteIndexes
	for _, release := range prereleases {
		index := newNoteIndex()
		index.add(release)
		indexes = append(indexes, index)
	}

	named := map[string]bool{}
	for _, ch := range changelog.Filter(changes, (*change).isReverted) {
		for _, found := range slices.Concat(existing(ch), indexes).findAll(ch) {
			isLower := found.Release.Version.Compare(c.revs.release) < 0
			isHistory := isLower && !slices.Contains(prereleases, found.Release)
			file := c.fileOf(found)
			if found.Hidden || isHistory || named[file+ch.title()] {
				continue
			}
			named[file+ch.title()] = true
			c.Logf("%s describes a change that was reverted since (%.80s); delete the note, or hide it.",
				file, ch.title())
		}
	}
	return nil
}

// openPrereleases returns those since the last stable release, the highest first.
// The next stable release shows their notes as its own.
func (c *collector) openPrereleases() []*changelog.Release {
	var prereleases []*changelog.Release
	for _, release := range slices.Backward(c.Project.Releases) {
		if release.Version.Compare(c.revs.release) >= 0 {
			continue
		}
		if !release.Version.Prerelease() {
			break
		}
		prereleases = append(prereleases, release)
	}
	return prereleases
}

// changesOfPrereleases returns those that lie before the range.
func (c *collector) changesOfPrereleases(ctx context.Context, prereleases []*changelog.Release) ([]*change, error) {
	if len(prereleases) == 0 || c.revs.fromHash == "" {
		return nil, nil
	}
	lowest := prereleases[len(prereleases)-1].Version
	var start string
	if lower := c.startsUpTo(lowest)[1:]; len(lower) > 0 {
		start = c.git.Resolve(ctx, "refs/tags/"+c.tags.tagOf(lower[0]))
	}
	log, err := c.git.Range(ctx, start, c.revs.fromHash)
	return splitChanges(log, c.links), err
}
