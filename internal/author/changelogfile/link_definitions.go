package changelogfile

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/forge"
	"changesite/internal/lazyregexp"
)

// linkLabel matches what may be the label of a reference link. Its group leaves out the brackets.
var linkLabel = lazyregexp.New(`\[([^\[\]]+)\]`)

// headingDefinition returns the line that defines the link in a section's heading.
func (f *file) headingDefinition(s *section) (line int, ok bool) {
	for _, match := range linkLabel.FindAllStringSubmatch(s.heading.joined(), -1) {
		if line, ok := f.definitionLine(match[1]); ok {
			return line, true
		}
	}
	return 0, false
}

// defineVersionLink defines the link of the new heading where the file defines
// the others. It returns the definition if that place is the section itself.
func (w *writer) defineVersionLink(example *section) []string {
	if draft := w.file.find(w.Release.Version); draft != nil {
		if _, isDefined := w.file.headingDefinition(draft); isDefined {
			return nil
		}
	}
	if example == nil {
		w.defineFirstLink()
		return nil
	}
	line, ok := w.file.headingDefinition(example)
	if !ok {
		return nil
	}
	text := w.fillRelease(w.versionLinkTemplate(example, line), "")
	if w.file.isWithin(example, line) {
		return []string{text}
	}
	w.edits.insert(w.versionLinkLine(line), text)
	return nil
}

// versionLinkTemplate makes a template of the example's definition. A first release has nothing to
// be compared with, so the second takes its URL from the Unreleased link, if that is a comparison.
func (w *writer) versionLinkTemplate(example *section, line int) string {
	template := example.template(w.file.lines[line], "")
	unreleased := w.file.unreleasedLinkLine()
	exampleIsFirst := len(w.file.released()) == 1 && !strings.Contains(template, previousPlaceholder)
	if !exampleIsFirst || unreleased < 0 || w.Previous.IsZero() {
		return template
	}
	_, url, isDefinition := strings.Cut(w.file.lines[unreleased], "]:")
	if !isDefinition || !dotsToBranch.MatchString(url) {
		return template
	}
	const prefix, dots = "${1}", "${2}"
	url = dotsToBranch.ReplaceAllString(url, "/compare/"+prefix+previousPlaceholder+dots+prefix+versionPlaceholder)
	label, _, _ := strings.Cut(template, "]:")
	return label + "]:" + url
}

// versionLinkLine returns the line for the new definition, so that they all keep the order that they have.
func (w *writer) versionLinkLine(exampleLine int) int {
	var lower []int // the definitions of lower releases, highest first
	last := exampleLine
	for _, s := range w.nearest {
		line, ok := w.file.headingDefinition(s)
		if ok && s.Version.Compare(w.Release.Version) < 0 {
			lower = append(lower, line)
		}
		last = max(last, line)
	}
	if len(lower) == 0 {
		return last + 1
	}
	isAscending := len(lower) > 1 && lower[1] < lower[0]
	if isAscending {
		return lower[0] + 1
	}
	return lower[0]
}

// firstLinkLine returns the line for the link of a file's first release: below that of Unreleased.
// Without that link, or without a repository, the release gets none.
func (w *writer) firstLinkLine() (line int, ok bool) {
	line, ok = w.file.definitionLine(changelog.Unreleased.String())
	return line + 1, ok && w.Config.Repository != ""
}

func (w *writer) defineFirstLink() {
	if line, ok := w.firstLinkLine(); ok {
		url := forge.For(w.Config).Tag(w.Config.TagOf(w.Release.Version))
		w.edits.insert(line, "["+w.Release.Version.String()+"]: "+url)
	}
}

// defineItemLinks defines the labels that an item refers to, unless the file does so already.
// They go where the file has its others: in the section, or in one list for all sections.
func (w *writer) defineItemLinks(t itemTemplate, values substitutions) {
	for _, label := range linkLabel.FindAllString(t.joined(), -1) {
		link, isReference := w.style.templates.links[label]
		name := strings.ToLower(strings.Trim(values.fill(label), "[]"))
		_, isDefined := w.file.definitions[name]
		if !isReference || isDefined {
			continue
		}
		w.file.definitions[name] = link.line // so that the next item does not define it again
		text := values.fill(link.template)
		holdsExample := func(s *section) bool { return w.file.isWithin(s, link.line) }
		if slices.ContainsFunc(w.file.sections, holdsExample) {
			w.itemDefinitions = append(w.itemDefinitions, text)
		} else {
			w.edits.insert(link.line, text)
		}
	}
}

// compareLabels orders definitions so that [#9] comes before [#10].
func compareLabels(a, b string) int {
	return cmp.Or(cmp.Compare(strings.Index(a, "]"), strings.Index(b, "]")), strings.Compare(a, b))
}
