package changelogfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
)

// example returns the section whose heading the new one copies, or nil.
func (w *writer) example() *section {
	const candidates = 8
	nearest := changelog.Filter(w.file.nearest(w.Release.Version), func(s *section) bool {
		return s.Withdrawn == "" && indexWhole(s.header.joined(), s.Version.Number()) >= 0
	})
	nearest = nearest[:min(candidates, len(nearest))]
	if len(nearest) == 0 {
		return nil
	}
	patchesDiffer := levelAlternates(nearest)
	distance := func(s *section) (sum int) {
		if s.Date == "" {
			sum += 2
		}
		if (s.Title == "") != (w.Release.Title == "") {
			sum++
		}
		if patchesDiffer && isPatch(s.Version) != isPatch(w.Release.Version) {
			sum++
		}
		return sum
	}
	return slices.MinFunc(nearest, func(a, b *section) int { return cmp.Compare(distance(a), distance(b)) })
}

// levelAlternates is true where patches have a smaller heading. A level that changed just once changed for good.
func levelAlternates(sections []*section) bool {
	isSameLevel := func(a, b *section) bool { return a.header.hashes() == b.header.hashes() }
	return len(slices.CompactFunc(slices.Clone(sections), isSameLevel)) > 2
}

func isPatch(v changelog.Version) bool {
	line, _ := changelog.ParseVersion(v.Line()) // the start of a version is one
	return !v.SameCore(line)
}

// opening returns the header, and the chunks below it that may hold a date or a link.
func (s *section) opening() []chunk {
	const most = 2
	length := 0
	for length < min(most, len(s.body)) && s.body[length].role == prose {
		length++
	}
	return s.chunks()[:1+length]
}

func (s *section) top() string {
	var lines []string
	for _, c := range s.opening() {
		lines = append(lines, c.lines...)
	}
	return strings.Join(lines, "\n")
}

// header returns the new section's heading, and the lines that every release has below it.
func (w *writer) header(example *section) ([]chunk, error) {
	if example == nil {
		return w.firstHeader()
	}
	nearest := w.file.nearest(w.Release.Version)
	layout, ok := learnDateLayout(example, nearest)
	if !ok && example.Date != "" {
		return nil, fmt.Errorf("the way in which it dates %s cannot be copied", example.Version)
	}
	var chunks []chunk
	for _, c := range example.opening() {
		template := example.template(c.joined(), layout)
		if c.role == releaseHeading {
			template = w.retitle(template, example, nearest)
		} else {
			template = recurringPart(template)
		}
		if template == "" {
			continue
		}
		text := w.fill(template, layout)
		c.lines = fitUnderlines(strings.Split(text, "\n"), c.lines)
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

func (w *writer) fill(template string, layout dateLayout) string {
	if strings.Contains(template, datePlaceholder) {
		template = setWeekday(template, w.Release.Date)
	}
	return strings.NewReplacer(
		versionPlaceholder, w.Release.Version.Number(),
		previousPlaceholder, w.Previous.Number(),
		datePlaceholder, layout.format(w.Release.Date),
		titlePlaceholder, commonmark.Escape(w.Release.Title),
	).Replace(template)
}

// retitle drops or replaces the example's title, unless most releases have those words.
func (w *writer) retitle(template string, example *section, nearest []*section) string {
	alike := changelog.Filter(nearest, func(s *section) bool { return s.Title == example.Title })
	switch {
	case example.Title == "" || len(alike) > 1:
		return template
	case w.Release.Title != "":
		return strings.Replace(template, example.Title, titlePlaceholder, 1)
	}
	title := `[\s:–—-]*["“(*_]*` + regexp.QuoteMeta(example.Title) + `(?:["”)*_]+)?`
	return lazyregexp.New(title).ReplaceAllString(template, "")
}

// recurringPart returns what every release may say of a paragraph below a
// heading: a first sentence that is short, and has the date or compares two versions.
func recurringPart(template string) string {
	const mostWords = 8
	if end := strings.Index(template, datePlaceholder+". "); end >= 0 {
		template = template[:end+len(datePlaceholder)+1]
	}
	saysWhen := strings.Contains(template, datePlaceholder) || strings.Contains(template, previousPlaceholder)
	if !saysWhen || markup.CountWords(template) > mostWords {
		return ""
	}
	return template
}

// fitUnderlines makes each underline as long as its new heading, unless the old one was longer or shorter than its own.
func fitUnderlines(lines, old []string) []string {
	if len(old) < 2 || len(lines) != len(old) {
		return lines
	}
	width := utf8.RuneCountInString(lines[len(lines)-2])
	oldWidth := utf8.RuneCountInString(old[len(old)-2])
	for i, line := range lines {
		fitted := len(line) == oldWidth
		outgrown := len(line) > oldWidth && len(line) < width
		if isUnderline(line) && (fitted || outgrown) {
			lines[i] = strings.Repeat(line[:1], max(3, width))
		}
	}
	return lines
}

var unreleasedWord = lazyregexp.New(`(?i)\[?unreleased\b[^\n]*`)

// firstHeader is for a file that has no release to copy. It takes the level of an Unreleased heading.
func (w *writer) firstHeader() ([]chunk, error) {
	released := w.file.released()
	if slices.ContainsFunc(released, func(s *section) bool { return s.Withdrawn == "" }) {
		return nil, fmt.Errorf("the heading of %s cannot be copied", released[0].Version)
	}
	name := w.Release.Version.String()
	if _, ok := w.file.definitions[changelog.Unreleased.String()]; ok && w.Config.Repository != "" {
		name = "[" + name + "]"
	}
	title := name + " - " + string(w.Release.Date)
	lines := defaultHeading(w.Name, 2, title)
	if s := w.file.find(changelog.Unreleased); s != nil && unreleasedWord.MatchString(s.header.joined()) {
		text := unreleasedWord.ReplaceAllLiteralString(s.header.joined(), title)
		lines = fitUnderlines(strings.Split(text, "\n"), s.header.lines)
	}
	return []chunk{{role: releaseHeading, lines: lines}}, nil
}

// defaultHeading returns a heading of level 1 to 3, for a file that has none to copy.
func defaultHeading(name string, level int, title string) []string {
	if isRST(name) {
		return []string{title, strings.Repeat("=-~"[level-1:level], max(3, utf8.RuneCountInString(title)))}
	}
	return []string{strings.Repeat("#", level) + " " + title}
}
