package changelogfile

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/forge"
	"changesite/internal/lazyregexp"
)

const (
	tagPrefix = `(?:%[0-9A-Fa-f]{2}|\.?[^\s%&?.])*?`
	tagNumber = `\d+(?:\.\d+)+(?:-?[A-Za-z]+(?:\.?\d+)?)?`
)

var (
	// baseTag matches a link that compares, up to the tag that it starts from. Its groups are what stands
	// before the tag's number, and the number. Bitbucket names that tag last, or in the query, as Azure DevOps does.
	baseTag = lazyregexp.New(`((?:/branches/compare/\S*?(?:\.\.|%0D)|/compare/|[?&](?:targetBranch|baseVersion)=)` +
		tagPrefix + `)(` + tagNumber + `)`)
	comparison = lazyregexp.New(`[Cc]ompare[/?][^\s)>]*`)
	// dotsToBranch matches the commonest link from a tag to a branch. Its groups are the tag's prefix, and the dots.
	dotsToBranch = lazyregexp.New(`/compare/(` + tagPrefix + `)` + tagNumber + `(\.{2,3})[A-Za-z]+\b`)
)

// comparesWithBranch reports whether a text has a link that compares a tag with what is not another.
func comparesWithBranch(text string) bool {
	return baseTag.MatchString(text) && len(versionNumber.FindAllString(comparison.FindString(text), 2)) < 2
}

// replaceBase changes the version that each comparison starts from, unless that is the one to keep.
func replaceBase(text, with, keep string) string {
	return baseTag.ReplaceAllStringFunc(text, func(link string) string {
		match := baseTag.FindStringSubmatch(link)
		if match[2] == keep {
			return link
		}
		return match[1] + with
	})
}

// unreleasedLinkLine returns the line that compares the latest tag with the branch, or -1.
func (f *file) unreleasedLinkLine() int {
	s := f.find(changelog.Unreleased)
	if line, ok := f.definitions[changelog.Unreleased.String()]; ok {
		return line
	}
	if s != nil {
		for _, c := range s.opening() {
			for i, line := range c.lines {
				if comparesWithBranch(line) {
					return c.start + i
				}
			}
		}
	}
	return -1
}

// moveUnreleasedLink makes the link start at the new release, unless that is a patch of an old line.
func (w *writer) moveUnreleasedLink() {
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

// definitionOf returns the line that defines the link in a section's heading.
func (f *file) definitionOf(s *section) (int, bool) {
	for _, match := range linkLabel.FindAllStringSubmatch(s.header.joined(), -1) {
		if line, ok := f.definitions[strings.ToLower(match[1])]; ok {
			return line, true
		}
	}
	return 0, false
}

var linkLabel = lazyregexp.New(`\[([^\[\]]+)\]`)

// defineVersionLink defines the link of the new heading where the file defines
// the others. It returns the definition if that place is the section itself.
func (w *writer) defineVersionLink(example *section) []string {
	if own := w.file.find(w.Release.Version); own != nil {
		if _, ok := w.file.definitionOf(own); ok {
			return nil
		}
	}
	if example == nil {
		w.defineFirstLink()
		return nil
	}
	line, ok := w.file.definitionOf(example)
	if !ok {
		return nil
	}
	text := w.fill(w.versionLinkTemplate(example, line), "")
	if w.file.isWithin(example, line) {
		return []string{text}
	}
	w.edits.insert(w.versionLinkPlace(line), text)
	return nil
}

// versionLinkTemplate prefers a comparison, which the link of a first release is not.
func (w *writer) versionLinkTemplate(example *section, line int) string {
	template := example.template(w.file.lines[line], "")
	unreleased := w.file.unreleasedLinkLine()
	isFirst := len(w.file.released()) == 1 && !strings.Contains(template, previousPlaceholder)
	if !isFirst || unreleased < 0 || w.Previous.IsZero() {
		return template
	}
	_, url, isDefinition := strings.Cut(w.file.lines[unreleased], "]:")
	if !isDefinition || !dotsToBranch.MatchString(url) {
		return template
	}
	label, _, _ := strings.Cut(template, "]:")
	return label + "]:" + dotsToBranch.ReplaceAllString(url, "/compare/${1}"+previousPlaceholder+"${2}${1}"+versionPlaceholder)
}

// versionLinkPlace keeps the definitions in the order that they have.
func (w *writer) versionLinkPlace(exampleLine int) int {
	var lines []int // of the lower releases, highest first
	last := exampleLine
	for _, s := range w.file.nearest(w.Release.Version) {
		line, ok := w.file.definitionOf(s)
		if ok && s.Version.Compare(w.Release.Version) < 0 {
			lines = append(lines, line)
		}
		last = max(last, line)
	}
	switch {
	case len(lines) == 0:
		return last + 1
	case len(lines) > 1 && lines[1] < lines[0]:
		return lines[0] + 1
	}
	return lines[0]
}

func (w *writer) defineFirstLink() {
	line, ok := w.file.definitions[changelog.Unreleased.String()]
	if ok && w.Config.Repository != "" {
		url := forge.For(w.Config).Tag(w.Config.TagOf(w.Release.Version))
		w.edits.insert(line+1, "["+w.Release.Version.String()+"]: "+url)
	}
}

// compareLabels orders definitions so that [#9] comes before [#10].
func compareLabels(a, b string) int {
	return cmp.Or(cmp.Compare(strings.Index(a, "]"), strings.Index(b, "]")), strings.Compare(a, b))
}

// isWithin reports whether a line is a section's own. What follows the last section is the whole file's.
func (f *file) isWithin(s *section, line int) bool {
	return s.header.start <= line && line < s.last().next && s != f.sections[len(f.sections)-1]
}
