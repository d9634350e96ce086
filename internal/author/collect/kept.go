package collect

import (
	"context"
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// keptNotes are those that one of the project's releases has for the original of a backport.
type keptNotes struct {
	original *change
	release  *changelog.Release
	notes    []*changelog.Note
}

// A keptFinder finds the project's notes of originals.
type keptFinder struct {
	*collector
	history  *history
	byPR     map[int][]changelog.ReleaseNote // the highest release first
	byCommit []changelog.ReleaseNote         // likewise
}

// findKeptNotes sets the keptNotes of each change.
func (c *collector) findKeptNotes(ctx context.Context, h *history, changes []*change) {
	f := keptFinder{collector: c, history: h, byPR: map[int][]changelog.ReleaseNote{}}
	for _, release := range slices.Backward(c.Project.Releases) {
		if release.Version != c.revs.release {
			f.add(release)
		}
	}
	for _, ch := range changes {
		originals := ch.originals
		if len(originals) == 0 && f.isRepeat(ch) {
			originals = []*change{h.firstWithSamePR(ctx, ch)}
		}
		for _, original := range originals {
			if kept := f.find(ctx, original); kept.notes != nil {
				ch.keptNotes = append(ch.keptNotes, kept)
			}
		}
	}
}

func (f *keptFinder) add(release *changelog.Release) {
	for _, note := range release.Notes {
		entry := changelog.ReleaseNote{Note: note, Release: release}
		// The file's name still tells the change if the note has lost its keys.
		pr, _ := parseStem(note.ID)
		if note.PR != 0 {
			pr = note.PR
		}
		if pr != 0 {
			f.byPR[pr] = append(f.byPR[pr], entry)
		}
		if commitOf(note) != "" {
			f.byCommit = append(f.byCommit, entry)
		}
	}
}

// isRepeat reports whether a change is a pick that still has its original's number, and so has no originals.
func (f *keptFinder) isRepeat(ch *change) bool {
	notes := f.byPR[ch.pr]
	if len(notes) == 0 {
		return false
	}
	isInHigherRelease := notes[0].Release.Version.Compare(f.revs.release) > 0
	return isInHigherRelease || ch.hasOnlyCherryPicks()
}

// find takes the notes of the highest release that has any, as that is the nearest to the main line.
func (f *keptFinder) find(ctx context.Context, original *change) keptNotes {
	candidates := f.byPR[original.pr]
	if len(candidates) == 0 {
		hashes := hashesOf(original.commits())
		candidates = changelog.Filter(f.byCommit, func(n changelog.ReleaseNote) bool {
			isNamed := func(hash string) bool { return strings.HasPrefix(hash, commitOf(n.Note)) }
			return slices.ContainsFunc(hashes, isNamed)
		})
	}
	kept := keptNotes{original: original}
	for _, candidate := range candidates {
		if kept.release != nil && kept.release != candidate.Release {
			break
		}
		if note := f.withoutBackports(ctx, candidate.Note, original); note != nil {
			kept.release = candidate.Release
			kept.notes = append(kept.notes, note)
		}
	}
	return kept
}

// withoutBackports returns a note without the numbers of other backports, or nil if one of them wrote it.
func (f *keptFinder) withoutBackports(ctx context.Context, note *changelog.Note, original *change) *changelog.Note {
	copied := *note
	copied.Related = nil
	for _, pr := range note.Related {
		related := f.history.findPR(ctx, pr)
		isBackport := len(f.history.originalsOf(ctx, related)) > 0
		if !isBackport {
			copied.Related = append(copied.Related, pr)
		} else if hasText(textsOf(related), note) && !hasText(textsOf(original), note) {
			return nil
		}
	}
	return &copied
}

// findKeptFile returns the notes of the project's one note file with a base name. A release keeps such names.
func (c *collector) findKeptFile(base string) keptNotes {
	var kept keptNotes
	for _, release := range c.Project.Releases {
		notes := changelog.Filter(release.Notes, func(n *changelog.Note) bool { return path.Base(n.File) == base })
		if len(notes) == 0 {
			continue
		}
		if kept.release != nil {
			c.Logf("Several releases have a %s, so its backport takes the note as it was committed; check it.", base)
			return keptNotes{}
		}
		kept = keptNotes{release: release, notes: notes}
	}
	return kept
}
