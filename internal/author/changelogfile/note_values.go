package changelogfile

import (
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/meaning"
)

// noteValues returns a note's value for each placeholder but the kind. That of a field which it lacks is empty.
func noteValues(n *changelog.Note) substitutions {
	const shortHashLength = 7
	values := substitutions{
		pullPlaceholder:       "",
		issuePlaceholder:      "",
		authorPlaceholder:     "",
		areaPlaceholder:       "",
		commitPlaceholder:     n.Commit[:min(shortHashLength, len(n.Commit))],
		fullCommitPlaceholder: n.Commit,
	}
	if n.PR != 0 {
		values[pullPlaceholder] = strconv.Itoa(n.PR)
	}
	if len(n.Issues) > 0 && n.Issues[0].Number != 0 {
		values[issuePlaceholder] = strconv.Itoa(n.Issues[0].Number)
	}
	if len(n.Authors) > 0 {
		values[authorPlaceholder] = n.Authors[0]
	}
	if len(n.Areas) > 0 {
		values[areaPlaceholder] = n.Areas[len(n.Areas)-1] // the narrowest, in notes that were imported
	}
	return values
}

var commitHash = lazyregexp.New(`\b[0-9a-f]{7,40}\b`)

// withPlaceholders puts placeholders where a piece of an old item has its note's values.
func withPlaceholders(text string, n *changelog.Note) string {
	const fullHashLength = 40
	text = commitHash.ReplaceAllStringFunc(text, func(found string) string {
		isSameHash := strings.HasPrefix(found, n.Commit) || strings.HasPrefix(n.Commit, found)
		switch {
		case n.Commit == "" || !isSameHash:
			return found
		case len(found) == fullHashLength:
			return fullCommitPlaceholder
		}
		return commitPlaceholder
	})
	values := noteValues(n)
	for _, placeholder := range []string{pullPlaceholder, issuePlaceholder, authorPlaceholder, areaPlaceholder} {
		text = replaceOutsideRepository(text, values[placeholder], placeholder)
	}
	return text
}

// repositoryURL matches a URL up to the name of a repository, whose owner may be an author too.
var repositoryURL = lazyregexp.New(`https?://[^/\s]+/[^/\s)]+/[^/\s)]+`)

func replaceOutsideRepository(text, value, placeholder string) string {
	at := repositoryURL.FindStringIndex(text)
	if at == nil {
		return replaceWhole(text, value, placeholder)
	}
	rest := replaceOutsideRepository(text[at[1]:], value, placeholder)
	return replaceWhole(text[:at[0]], value, placeholder) + text[at[0]:at[1]] + rest
}

// valuesFor returns a new note's values as they are to be written.
func (ts *itemTemplates) valuesFor(n *changelog.Note) substitutions {
	values := noteValues(n)
	values[kindPlaceholder] = ts.tagFor(n)
	for _, placeholder := range []string{areaPlaceholder, authorPlaceholder} {
		if !changelog.IsLogin(values[placeholder]) { // a plain name, such as thermal_zone, needs no backslash
			values[placeholder] = commonmark.Escape(values[placeholder])
		}
	}
	return values
}

// tagFor returns the file's word for a note's kind, or nothing if the file does not tag most items.
func (ts *itemTemplates) tagFor(n *changelog.Note) string {
	mostAreTagged := len(ts.tags) > 0 && 2*len(ts.tags) >= ts.samples
	if len(n.Kinds) == 0 || !mostAreTagged {
		return ""
	}
	isOwnLabel := func(tag string) bool { return slices.Contains(n.Kinds, meaning.Of(tag).Kind) }
	if tag, ok := first(ts.tags, isOwnLabel); ok {
		return tag
	}
	category := ts.taxonomy.FirstKind(n)
	isOwnCategory := func(tag string) bool { return ts.taxonomy.Kind(meaning.Of(tag).Kind).Key == category.Key }
	if tag, ok := first(ts.tags, isOwnCategory); ok {
		return tag
	}
	return matchCase(ts.tags[0], commonmark.Escape(n.Kinds[0]))
}

// matchCase writes a label in capitals, or as a title, if the sample is written so.
func matchCase(sample, text string) string {
	switch sample {
	case strings.ToUpper(sample):
		return strings.ToUpper(text)
	case strings.ToLower(sample):
		return text
	}
	return changelog.TitleOf(text)
}
