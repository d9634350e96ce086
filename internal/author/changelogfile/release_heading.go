package changelogfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
)

// example returns the section whose heading the new one copies, or nil.
func (w *writer) example() *section {
	const mostCandidates = 8
	canBeCopied := func(s *section) bool {
		return s.Withdrawn == "" && containsWhole(s.heading.joined(), s.Version.Number())
	}
	candidates := atMost(mostCandidates, changelog.Filter(w.nearest, canBeCopied))
	if len(candidates) == 0 {
		return nil
	}
	patchesDiffer := levelAlternates(candidates)
	penalty := func(s *section) (sum int) {
		if s.Date == "" {
			sum += 2
		}
		if hasTitle(s.Release) != hasTitle(w.Release) {
			sum++
		}
		if patchesDiffer && isPatch(s.Version) != isPatch(w.Release.Version) {
			sum++
		}
		return sum
	}
	return slices.MinFunc(candidates, func(a, b *section) int { return cmp.Compare(penalty(a), penalty(b)) })
}

func hasTitle(r *changelog.Release) bool { return r.Title != "" }

// levelAlternates is true where patches have a smaller heading. A level that changed just once changed for good.
func levelAlternates(sections []*section) bool {
	isSameLevel := func(a, b *section) bool { return a.heading.atxLevel() == b.heading.atxLevel() }
	return len(slices.CompactFunc(slices.Clone(sections), isSameLevel)) > 2
}

func isPatch(v changelog.Version) bool {
	line, _ := changelog.ParseVersion(v.Line()) // the start of a version is one
	return !v.SameCore(line)
}

// opening returns the new section's heading, and the lines that every release has below it.
func (w *writer) opening(example *section) ([]chunk, error) {
	if example == nil {
		return w.firstOpening()
	}
	layout, ok := learnDateLayout(example, w.nearest)
	if !ok && example.Date != "" {
		return nil, fmt.Errorf("the way in which it dates %s cannot be copied", example.Version)
	}
	var chunks []chunk
	for _, c := range example.opening() {
		template := example.template(c.joined(), layout)
		if c.role == releaseHeading {
			template = w.retitle(template, example)
		} else {
			template = recurringPart(template)
		}
		if template == "" {
			continue
		}
		c.lines = rewriteHeading(c, w.fillRelease(template, layout))
		chunks = append(chunks, c)
	}
	return chunks, nil
}

// template puts placeholders for the section's versions and date in a piece of it.
func (s *section) template(text string, layout dateLayout) string {
	if s.Date != "" && layout != "" {
		// The last one, as a calendar version may look the same.
		date := layout.format(s.Date)
		isOnlyVersion := date == s.Version.Number() && strings.Count(text, date) == 1
		if at := strings.LastIndex(text, date); at >= 0 && !isOnlyVersion {
			text = text[:at] + datePlaceholder + text[at+len(date):]
		}
	}
	text = replaceBase(text, previousPlaceholder, s.Version.Number())
	text = replaceWhole(text, s.Version.Number(), versionPlaceholder)
	return replaceWhole(text, s.Previous.Number(), previousPlaceholder)
}

// fillRelease puts the new release's values in a template that section.template made.
func (w *writer) fillRelease(template string, layout dateLayout) string {
	if strings.Contains(template, datePlaceholder) {
		template = setWeekday(template, w.Release.Date)
	}
	values := substitutions{
		versionPlaceholder: w.Release.Version.Number(),
		datePlaceholder:    layout.format(w.Release.Date),
		titlePlaceholder:   commonmark.Escape(w.Release.Title),
	}
	if !w.Previous.IsZero() { // or else the placeholder stays, and checkResult refuses it
		values[previousPlaceholder] = w.Previous.Number()
	}
	return values.fill(template)
}

// retitle drops or replaces the example's title, unless other releases have the same one.
func (w *writer) retitle(template string, example *section) string {
	isShared := count(w.nearest, func(s *section) bool { return s.Title == example.Title }) > 1
	switch {
	case example.Title == "" || isShared:
		return template
	case w.Release.Title != "":
		return strings.Replace(template, example.Title, titlePlaceholder, 1)
	}
	withPunctuation := `[\s:–—-]*["“(*_]*` + regexp.QuoteMeta(example.Title) + `(?:["”)*_]+)?`
	return lazyregexp.New(withPunctuation).ReplaceAllString(template, "")
}

// recurringPart returns what every release may say of a paragraph below a
// heading: a first sentence that is short, and has the date or compares two versions.
func recurringPart(template string) string {
	const mostWords = 8
	if end := strings.Index(template, datePlaceholder+". "); end >= 0 {
		template = template[:end+len(datePlaceholder)+1]
	}
	hasDate := strings.Contains(template, datePlaceholder)
	compares := strings.Contains(template, previousPlaceholder)
	if (hasDate || compares) && markup.CountWords(template) <= mostWords {
		return template
	}
	return ""
}

var unreleasedWord = lazyregexp.New(`(?i)\[?unreleased\b[^\n]*`)

// firstOpening is for a file that has no release to copy. It takes the level of an Unreleased heading.
func (w *writer) firstOpening() ([]chunk, error) {
	released := w.file.released()
	if slices.ContainsFunc(released, func(s *section) bool { return s.Withdrawn == "" }) {
		return nil, fmt.Errorf("the heading of %s cannot be copied", released[0].Version)
	}
	name := w.Release.Version.String()
	if _, ok := w.firstLinkLine(); ok {
		name = "[" + name + "]"
	}
	title := name + " - " + string(w.Release.Date)
	lines := defaultHeading(w.Name, 2, title)
	unreleased := w.file.find(changelog.Unreleased)
	if unreleased != nil && unreleasedWord.MatchString(unreleased.heading.joined()) {
		text := unreleasedWord.ReplaceAllLiteralString(unreleased.heading.joined(), title)
		lines = rewriteHeading(unreleased.heading, text)
	}
	return []chunk{{role: releaseHeading, lines: lines}}, nil
}
