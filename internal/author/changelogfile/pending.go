package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/read/foreign/document/markup"
)

// pending returns the sections whose entries the release may take: Unreleased, and the draft that it is a candidate of.
func (w *writer) pending() []*section {
	version := w.Release.Version
	return changelog.Filter(w.file.sections, func(s *section) bool {
		if s.Version == changelog.Unreleased {
			return w.TakesUnreleased
		}
		isCandidateOf := version.Prerelease() && !s.Version.Prerelease() && s.Version.SameCore(version)
		return s.Draft && isCandidateOf
	})
}

// takeEntries starts the new section's body with what the file has of the release already: all of its
// draft, which may be nil, and its entries in the pending sections. It also returns the rest of the release.
func (w *writer) takeEntries(draft *section) (body []chunk, rest *changelog.Release) {
	var taken []*changelog.Release
	if draft != nil {
		body = draftBody(draft)
		taken = append(taken, draft.Release)
	}
	release := w.Release
	for _, pending := range w.pending() {
		release = withTextsOf(pending, release)
		moved, kept := w.split(pending, release)
		w.keepOnly(pending, kept)
		body = merge(body, moved)
		taken = append(taken, withoutKept(pending, moved, kept))
	}
	for _, written := range taken {
		release = without(release, written)
	}
	return body, release
}

// withoutKept returns what was read in a section, less the notes that are only in its kept chunks. The release
// may have such a note, if it shares an entry with one that the release lacks. It must then be written anew.
func withoutKept(s *section, moved, kept []chunk) *changelog.Release {
	stays := textSet{}
	for _, c := range kept {
		for _, text := range notesIn(c, s) {
			stays[text] = true
		}
	}
	for _, c := range moved {
		for _, text := range notesIn(c, s) {
			delete(stays, text)
		}
	}
	rest := *s.Release
	rest.Notes = changelog.Filter(s.Notes, func(n *changelog.Note) bool { return !stays.has(normalize(n.Text)) })
	return &rest
}

// draftBody returns a draft's content, less a first line such as "Release date: TBD".
func draftBody(draft *section) []chunk {
	const mostWords = 4
	body := slices.Clone(draft.content())
	if !draft.Draft || len(body) == 0 || body[0].role != prose {
		return body
	}
	// Such a line is short, and the reader keeps nothing of it.
	wasRead := mentionedIn(draft.Release)
	if markup.CountWords(body[0].text) <= mostWords && !wasRead(body[0].text) {
		return body[1:]
	}
	return body
}

// split cuts a pending section into what moves to the release, and what is kept.
// The entry of a hidden note is in neither.
func (w *writer) split(pending *section, release *changelog.Release) (moved, kept []chunk) {
	isReleased := w.releasedTest(pending, release)
	moves, stays := map[int]bool{}, map[int]bool{} // by first line
	for _, c := range pending.body {
		switch {
		case c.isHeading():
			stays[c.start] = true // if it was empty, as it waits for future entries
		case isReleased(c):
			moves[c.start] = true
		case w.isHidden(c, pending):
			w.hidden++
		default:
			stays[c.start] = true
		}
	}
	moved = filterOutline(pending.body, func(c chunk) bool { return moves[c.start] })
	kept = filterOutline(pending.body, func(c chunk) bool { return stays[c.start] })
	w.left += count(kept, chunk.isItem)
	return moved, kept
}

// releasedTest returns a test for whether a chunk of a pending section belongs to a release.
func (w *writer) releasedTest(pending *section, release *changelog.Release) func(chunk) bool {
	released := textsOf(release.Notes)
	isMentioned := mentionedIn(release)
	takesAll := len(pending.Notes) > 0 &&
		every(pending.Notes, func(n *changelog.Note) bool { return released.has(normalize(n.Text)) })
	return func(c chunk) bool {
		if c.isMetadata() {
			// While an entry stays, it may need the section's link definitions.
			isOwnDefinition := definition.MatchString(c.lines[0]) && w.file.isWithin(pending, c.start)
			return takesAll && isOwnDefinition && c.start != w.file.unreleasedLinkLine()
		}
		if c.role == prose && comparesWithBranch(c.joined()) {
			return false
		}
		if notes := notesIn(c, pending); len(notes) > 0 {
			return every(notes, released.has)
		}
		return (c.isItem() && takesAll) || isMentioned(c.text)
	}
}

// isHidden reports whether a chunk of a section is an entry that has only hidden notes.
func (w *writer) isHidden(c chunk, s *section) bool {
	notes := notesIn(c, s)
	return c.isItem() && len(notes) > 0 && every(notes, w.hiddenNotes.has)
}

// keepOnly removes a section's other chunks, each with the blank lines above it.
func (w *writer) keepOnly(s *section, kept []chunk) {
	above := s.heading
	lostGap := false // the blank line above a list went with its first item
	for _, c := range s.body {
		isKept := slices.ContainsFunc(kept, func(k chunk) bool { return k.start == c.start })
		hasGap := above.end() < c.start
		if isKept {
			if lostGap && !hasGap {
				w.edits.insert(c.start, "")
			}
			lostGap = false
		} else {
			w.edits.remove(above.end(), c.end())
			lostGap = lostGap || (hasGap && !above.isItem())
		}
		above = c
	}
}
