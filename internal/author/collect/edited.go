package collect

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
)

// withEdits replaces the notes that a backport has from its originals' messages with
// those that the project has for them, which people may have reworded or hidden.
func (c *collector) withEdits(ch *change, own texts, notes []*changelog.Note) []*changelog.Note {
	var copies []*changelog.Note
	for _, kept := range ch.keptNotes {
		if own.declines() && !c.repeatsNone(ch, kept.original) {
			continue
		}
		said := textsOf(kept.original)
		stated := own.statedBeyond(said)
		isStated := func(n *changelog.Note) bool { return hasText(stated, n) }
		isAboutOriginal := func(n *changelog.Note) bool {
			if kept.original.pr != 0 {
				return n.PR == kept.original.pr
			}
			return len(ch.originals) == 1 || hasText(said, n) || isStated(n)
		}
		if all(changelog.Filter(notes, isAboutOriginal), isStated) {
			continue
		}
		for _, note := range c.pickedNotes(kept, notes) {
			copies = append(copies, c.copyNote(note, kept.original, ch))
		}
		notes = slices.DeleteFunc(notes, func(n *changelog.Note) bool { return isAboutOriginal(n) && !isStated(n) })
	}
	return append(copies, notes...)
}

// statedBeyond returns the notes that a backport states, less those that only repeat its original's.
func (t texts) statedBeyond(said []changelog.Note) []changelog.Note {
	if t.source != explicit {
		return nil
	}
	actions := changelog.Filter(said, func(n changelog.Note) bool { return n.ActionRequired })
	return changelog.Filter(t.Notes, func(n changelog.Note) bool {
		addsAction := n.ActionRequired && !hasText(actions, &n)
		return addsAction || !hasText(said, &n)
	})
}

// repeatsNone reports whether a backport's NONE merely came along with the original's message.
func (c *collector) repeatsNone(ch, original *change) bool {
	hasOwnPR := ch.pr != 0 && !samePR(ch, original)
	return !hasOwnPR && c.chooseTexts(original, false).declines()
}

// textsOf returns all notes in a change's messages, even those that others win over.
func textsOf(ch *change) []changelog.Note {
	var notes []changelog.Note
	for _, m := range ch.allMessages() {
		notes = slices.Concat(notes, m.Explicit.Notes, m.Implied, m.Listed)
	}
	return notes
}

func hasText(notes []changelog.Note, note *changelog.Note) bool {
	return slices.ContainsFunc(notes, func(n changelog.Note) bool { return textKey(&n) == textKey(note) })
}

// pickedNotes leaves out the notes of those commits of the original that a backport lacks.
func (c *collector) pickedNotes(kept keptNotes, backported []*changelog.Note) []*changelog.Note {
	collected := c.chooseTexts(kept.original, false)
	var picked []changelog.Note
	for _, note := range backported {
		if hasText(collected.Notes, note) {
			picked = append(picked, *note)
		}
	}
	if !collected.fromInner || len(picked) == 0 {
		return kept.notes
	}
	var notes []*changelog.Note
	for i, note := range kept.notes {
		// A reworded note is known by its place, unless notes were added or removed.
		unedited := note
		if !hasText(collected.Notes, note) && len(kept.notes) == len(collected.Notes) {
			unedited = &collected.Notes[i]
		}
		if hasText(picked, unedited) || !hasText(collected.Notes, unedited) {
			notes = append(notes, note)
		}
	}
	return notes
}

// copyNote returns the project's note of an original as a note of its backport.
func (c *collector) copyNote(kept *changelog.Note, original, ch *change) *changelog.Note {
	note := detached(kept)
	note.PR = cmp.Or(original.pr, kept.PR, ch.pr)
	if ch.pr != 0 && ch.pr != note.PR {
		note.Related = changelog.Distinct(append(slices.Clip(note.Related), ch.pr))
	}
	note.Commit = ch.identifyingCommit()
	if len(ch.originals) == 1 {
		c.addBackportLabels(note, original, ch)
	}
	note.Kinds = c.acceptedKinds(note.Kinds)
	return note
}

// addBackportLabels adds what only the backport says. What the original says too, an edit may have removed.
func (c *collector) addBackportLabels(note *changelog.Note, original, ch *change) {
	var ofOriginal, ofBackport changelog.Note
	c.fillKeys(&ofOriginal, original)
	c.fillKeys(&ofBackport, ch)
	setIfEmpty(&note.Kinds, without(ofBackport.Kinds, ofOriginal.Kinds))
	setIfEmpty(&note.Teams, without(ofBackport.Teams, ofOriginal.Teams))
	setIfEmpty(&note.Areas, without(ofBackport.Areas, ofOriginal.Areas))
	if ofBackport.ActionRequired && !ofOriginal.ActionRequired {
		note.ActionRequired = true
	}
}

func without(names, others []string) []string {
	return changelog.Filter(names, func(name string) bool { return !slices.Contains(others, name) })
}

// detached returns a copy of a note without what ties it to its release.
func detached(note *changelog.Note) *changelog.Note {
	copied := *note
	copied.ID = ""
	copied.File = ""
	copied.Replaces = ""
	copied.DeniesAction = false
	return &copied
}
