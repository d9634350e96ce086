package collect

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/read/message"
)

// withKeys completes notes that have little but their texts. They are recorded
// under original, which is ch itself unless that is a backport.
func (c *collector) withKeys(bare []changelog.Note, original, ch *change) []*changelog.Note {
	var notes []*changelog.Note
	for _, note := range bare {
		note.PR = cmp.Or(original.pr, ch.pr)
		if ch.pr != 0 && ch.pr != note.PR {
			note.Related = []int{ch.pr}
		}
		note.Commit = cmp.Or(ch.identifyingCommit(), note.Commit)
		c.fillKeys(&note, original)
		if original != ch && len(ch.originals) == 1 {
			c.fillKeys(&note, ch)
		}
		note.Kinds = c.acceptedKinds(note.Kinds)
		notes = append(notes, &note)
	}
	return notes
}

// fillKeys fills each empty key of a note from the first source in a change that has a value.
func (c *collector) fillKeys(note *changelog.Note, ch *change) {
	for _, labels := range c.labelsOf(ch, note) {
		setIfEmpty(&note.Kinds, labels.Kinds)
		setIfEmpty(&note.Teams, labels.Teams)
		setIfEmpty(&note.Areas, labels.Areas)
		note.ActionRequired = note.ActionRequired || labels.ActionRequired
	}
	for _, m := range ch.allMessages() {
		setIfEmpty(&note.Docs, m.Docs)
	}
	setIfEmpty(&note.Issues, fixedIssues(ch))
	setIfEmpty(&note.Authors, ch.authors())
}

// labelsOf returns all that classifies a note, the strongest first: labels on
// GitHub, commands in its messages, and a conventional title.
func (c *collector) labelsOf(ch *change, note *changelog.Note) []message.Labels {
	sources := []message.Labels{c.labels.Read(ch.labels())}
	for _, m := range ch.allMessages() {
		sources = append(sources, c.labels.Read(m.Labels))
	}
	entries, _ := impliedNotes(ch)
	isEntry := slices.ContainsFunc(entries, func(entry changelog.Note) bool { return entry.Text == note.Text })
	if isEntry && len(entries) > 1 {
		return sources // one entry says nothing of another
	}
	for _, m := range ch.messages() {
		for _, entry := range slices.Concat(m.Implied, m.Listed) {
			sources = append(sources, message.Labels{
				Kinds:          entry.Kinds,
				Areas:          entry.Areas,
				ActionRequired: entry.ActionRequired,
			})
		}
	}
	return sources
}

// fixedIssues returns those of the most recent message that names any, and those of each commit.
func fixedIssues(ch *change) []changelog.Issue {
	var issues []changelog.Issue
	for _, m := range ch.messages() {
		setIfEmpty(&issues, m.Issues)
	}
	for _, m := range ch.innerMessages() {
		issues = append(issues, m.Issues...)
	}
	return issues
}

// acceptedKinds returns kinds as the project calls them, such as "fixed" for "bug".
// If the config lists its kinds, any other would be an error, and is left out.
func (c *collector) acceptedKinds(kinds []string) []string {
	acceptsAny := c.Project.Config.Kinds == nil
	var accepted []string
	for _, kind := range kinds {
		adopted, isKnown := c.taxonomy.Adopt(kind)
		if isKnown || acceptsAny {
			accepted = append(accepted, adopted)
		} else if !slices.Contains(c.unlistedKinds, kind) {
			c.unlistedKinds = append(c.unlistedKinds, kind)
		}
	}
	return changelog.Distinct(accepted)
}

func setIfEmpty[T comparable](list *[]T, items []T) {
	if len(*list) == 0 {
		*list = changelog.Distinct(slices.Clone(items))
	}
}
