package collect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/read/message"
)

// A textSource is where the text of a note comes from. A higher one wins.
type textSource int

const (
	noSource  textSource = iota
	fromTitle            // the fallback
	implied              // by Conventional Commits
	explicit             // written as a note, or declined as NONE
)

// texts are the notes of a change, before they have their keys.
type texts struct {
	message.NoteSet
	source    textSource
	fromInner bool // they come from a pull request's own commits
}

// declines reports whether the change asks for no note at all.
func (t texts) declines() bool {
	return t.None && len(t.Notes) == 0
}

// notesOf returns the notes of a change. If there are none, saidNone reports whether that was asked for.
func (c *collector) notesOf(ch *change) (notes []*changelog.Note, saidNone bool) {
	own := c.chooseTexts(ch, false)
	if len(ch.originals) == 0 || own.declines() {
		return c.withEdits(ch, own, c.withKeys(own.Notes, ch, ch)), own.None || own.Blank
	}

	saidNone = own.Blank
	for i, t := range c.backportTexts(ch, own) {
		if len(ch.originals) > 1 && ch.originals[i].isOutside() {
			continue
		}
		notes = append(notes, c.withKeys(t.Notes, ch.originals[i], ch)...)
		saidNone = saidNone || t.None || t.Blank
	}
	return c.withEdits(ch, own, notes), saidNone
}

// backportTexts returns the texts to record under each original of a backport.
func (c *collector) backportTexts(backport *change, own texts) []texts {
	wantsNote := c.labels.Read(backport.labels()).WantsNote
	originals := make([]texts, len(backport.originals))
	for i, original := range backport.originals {
		originals[i] = c.chooseTexts(original, wantsNote)
	}
	if len(originals) > 1 {
		distribute(own, originals)
	} else if own.overrides(originals[0]) {
		originals[0] = own
	}
	return originals
}

// overrides reports whether a backport's texts win over those of its only original.
// They win a tie, except between titles: a backport's says little but "Backport of #12".
func (t texts) overrides(original texts) bool {
	if t.source == original.source {
		return t.source > fromTitle
	}
	return t.source > original.source
}

// distribute finds a place for the own texts of a backport of several changes,
// each of which keeps its note.
func distribute(own texts, originals []texts) {
	// Cherry-picked commits only repeat what the originals say.
	if own.source < explicit || own.fromInner {
		if all(originals, texts.IsZero) {
			originals[0] = own
		}
		return
	}
	if len(own.Notes) == len(originals) { // a block for each, in order
		for i := range originals {
			originals[i].Notes = own.Notes[i : i+1]
		}
		return
	}
	lacksNote := func(t texts) bool { return len(t.Notes) == 0 || t.source == fromTitle }
	if i := slices.IndexFunc(originals, lacksNote); i >= 0 {
		originals[i] = own
		return
	}
	isQuoted := func(t texts) bool { return strings.Contains(textKey(&own.Notes[0]), textKey(&t.Notes[0])) }
	if !slices.ContainsFunc(originals, isQuoted) {
		originals[0].Notes = slices.Concat(originals[0].Notes, own.Notes)
	}
}

// chooseTexts looks at a change by itself, from the strongest source to the weakest.
// WantsNote says that a label of its backport asks for a note.
func (c *collector) chooseTexts(ch *change, wantsNote bool) texts {
	labels := c.labels.Read(ch.labels())
	if labels.None {
		return texts{NoteSet: message.NoteSet{None: true}, source: explicit}
	}
	written := explicitNotes(ch)
	if written.None || len(written.Notes) > 0 {
		return texts{NoteSet: written, source: explicit}
	}

	// The subjects of its commits count only if the title is not conventional:
	// "fix: typo" below "feat: berths" is no news.
	summary, isConventional := impliedNotes(ch)
	inner := innerTexts(ch, !isConventional)
	if inner.source == explicit {
		return inner
	}
	// A block that was left blank declines what is only implied.
	if !written.Blank && len(summary) > 0 {
		return texts{NoteSet: message.NoteSet{Notes: summary}, source: implied}
	}
	if !written.Blank && inner.source == implied {
		return inner
	}

	takesTitle := wantsNote || labels.WantsNote || (c.Titles && !written.Blank)
	if takesTitle && !ch.isPlainMerge() {
		if title := message.ParseNote(ch.title()); len(title.Notes) > 0 {
			return texts{NoteSet: title, source: fromTitle}
		}
	}
	return texts{NoteSet: written}
}

// explicitNotes returns the blocks or trailers of the most recent message that has any.
func explicitNotes(ch *change) message.NoteSet {
	for _, m := range ch.messages() {
		if !m.Explicit.IsZero() {
			return m.Explicit
		}
	}
	return message.NoteSet{}
}

// impliedNotes returns the notes of the most recent message that uses Conventional Commits.
func impliedNotes(ch *change) (notes []changelog.Note, isConventional bool) {
	for _, m := range ch.messages() {
		notes = slices.Clone(m.Implied)
		if len(ch.inner) == 0 {
			notes = append(notes, m.Listed...)
		}
		if !m.Conventional && len(notes) == 0 {
			continue
		}
		// The kind and the area of a lone note are left to fillKeys, where labels come first.
		if len(notes) == 1 {
			notes[0] = changelog.Note{Text: notes[0].Text, ActionRequired: notes[0].ActionRequired}
		}
		return notes, true
	}
	return nil, false
}

// innerTexts gathers the notes of a pull request's own commits.
func innerTexts(ch *change, withImplied bool) texts {
	t := texts{fromInner: true}
	for _, m := range ch.innerMessages() {
		switch {
		case len(m.Explicit.Notes) > 0:
			t.Notes = append(t.Notes, m.Explicit.Notes...)
			t.source = explicit
		case withImplied && m.Explicit.IsZero() && len(m.Implied)+len(m.Listed) > 0:
			t.Notes = append(t.Notes, slices.Concat(m.Implied, m.Listed)...)
			t.source = max(t.source, implied)
		}
	}
	saysNone := func(c *commit) bool { return c.message().Explicit.None }
	if t.source == noSource && all(withoutMerges(ch.innerOfComponent()), saysNone) {
		t.None = true
		t.source = explicit
	}
	return t
}
