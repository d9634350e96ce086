package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
)

// A tag in a URL is a prefix, such as "v" or "kiln.js%40", and a number.
const (
	tagPrefix = `(?:%[0-9A-Fa-f]{2}|\.?[^\s%&?.])*?`
	tagNumber = `\d+(?:\.\d+)+(?:-?[A-Za-z]+(?:\.?\d+)?)?`
)

var (
	// baseTag matches a link that compares, up to the tag that it starts from. Its groups are what stands
	// before the tag's number, and the number. Bitbucket names that tag last, or in the query, as Azure DevOps does.
	baseTag = lazyregexp.New(`((?:/branches/compare/\S*?(?:\.\.|%0D)|/compare/|[?&](?:targetBranch|baseVersion)=)` +
		tagPrefix + `)(` + tagNumber + `)`)
	// comparison matches the part of such a link that names both ends.
	comparison = lazyregexp.New(`[Cc]ompare[/?][^\s)>]*`)
	// dotsToBranch matches the commonest link from a tag to a branch. Its groups are the tag's prefix, and the dots.
	dotsToBranch = lazyregexp.New(`/compare/(` + tagPrefix + `)` + tagNumber + `(\.{2,3})[A-Za-z]+\b`)
)

// comparesWithBranch reports whether a text has a link that compares a tag with what is not another.
func comparesWithBranch(text string) bool {
	versions := versionNumber.FindAllString(comparison.FindString(text), -1)
	return baseTag.MatchString(text) && len(versions) < 2
}

// replaceBase changes the version that each comparison starts from, unless that is the one to keep.
func replaceBase(text, with, keep string) string {
	return baseTag.ReplaceAllStringFunc(text, func(link string) string {
		match := baseTag.FindStringSubmatch(link)
		before, number := match[1], match[2]
		if number == keep {
			return link
		}
		return before + with
	})
}

// unreleasedLinkLine returns the line that compares the latest tag with the branch, or -1.
func (f *file) unreleasedLinkLine() int {
	if line, ok := f.definitionLine(changelog.Unreleased.String()); ok {
		return line
	}
	unreleased := f.find(changelog.Unreleased)
	if unreleased == nil {
		return -1
	}
	for _, c := range unreleased.opening() {
		if i := slices.IndexFunc(c.lines, comparesWithBranch); i >= 0 {
			return c.start + i
		}
	}
	return -1
}

// updateUnreleasedLink makes the link start at the new release, unless that is a patch of an old line.
func (w *writer) updateUnreleasedLink() {
	line := w.file.unreleasedLinkLine()
	isHigher := func(s *section) bool { return s.Version.Compare(w.Release.Version) > 0 }
	if line < 0 || slices.ContainsFunc(w.file.released(), isHigher) {
		return
	}
	old := w.file.lines[line]
	if comparesWithBranch(old) {
		w.edits.replace(line, replaceBase(old, w.Release.Version.Number(), ""))
	}
}
