package changelogfile

import (
	"strings"
	"unicode/utf8"

	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
	"changesite/internal/render/markdown"
	"changesite/internal/render/urls"
)

var (
	atxHeading = lazyregexp.New(`^(\s*)#{1,6}\s+(.*?)[\s#]*$`)
	underline  = lazyregexp.New(`^(\s*)(=+|-+)\s*$`)
)

// adapt returns a user's Markdown as the file can hold it. It has no heading, and cannot affect what follows it.
func (w *writer) adapt(text string) string {
	base := ""
	if w.Config.BaseURL != "" {
		base = urls.Root(w.Config.BaseURL).Release(w.Release.Version)
	}
	lines := strings.Split(markdown.Portable(text, base), "\n")
	inCode := false
	for i, line := range lines {
		switch {
		case markup.IsFence(line):
			inCode = !inCode
		case !inCode:
			line = atxHeading.ReplaceAllString(line, "$1**$2**")
			lines[i] = underline.ReplaceAllString(line, `$1\$2`)
		}
	}
	text = strings.Join(lines, "\n")
	if isRST(w.Name) {
		return toRST(text)
	}
	return text
}

// toRST turns code and links into reStructuredText. Emphasis and lists are the same in both.
func toRST(text string) string {
	var lines []string
	inCode := false
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case markup.IsFence(line) && inCode:
			lines = append(lines, "")
			inCode = false
		case markup.IsFence(line):
			lines = append(lines, "", "::", "")
			inCode = true
		case inCode:
			lines = append(lines, "    "+line)
		default:
			lines = append(lines, rstInline.ReplaceAllStringFunc(line, inlineToRST))
		}
	}
	text = strings.ReplaceAll(strings.Join(lines, "\n"), "\n\n\n", "\n\n")
	return strings.Trim(text, "\n")
}

// rstInline matches code, a link, and what reStructuredText would take for a directive or a reference.
var rstInline = lazyregexp.New("``.+?``|`[^`]+`|\\[([^\\]`<]+)\\]\\((\\S+?)\\)|^[\\s*+-]*\\.\\. |\\|\\b|\\B_\\b")

func inlineToRST(found string) string {
	match := rstInline.FindStringSubmatch(found)
	switch {
	case strings.HasPrefix(found, "`"):
		return "``" + strings.Trim(found, "` ") + "``"
	case match != nil && match[1] != "":
		return "`" + match[1] + " <" + match[2] + ">`__"
	case strings.HasSuffix(found, ".. "):
		return strings.TrimSuffix(found, ".. ") + `\.. `
	}
	return `\` + found
}

// defaultHeading returns a heading of level 1 to 3, for a file that has none to copy.
func defaultHeading(name string, level int, title string) []string {
	if isRST(name) {
		signs := []string{"=", "-", "~"}
		return []string{title, underlineOf(signs[level-1], utf8.RuneCountInString(title))}
	}
	return []string{strings.Repeat("#", level) + " " + title}
}

// rewriteHeading returns the lines of a text that is an old heading with other words.
// An underline that fitted the old words, or would be too short, is fitted to the new.
func rewriteHeading(old chunk, text string) []string {
	lines := strings.Split(text, "\n")
	if len(old.lines) < 2 || len(lines) != len(old.lines) {
		return lines
	}
	titleLine := len(lines) - 2
	width := utf8.RuneCountInString(lines[titleLine])
	oldWidth := utf8.RuneCountInString(old.lines[titleLine])
	for i, line := range lines {
		fitted := len(line) == oldWidth
		outgrown := oldWidth < len(line) && len(line) < width
		if isUnderline(line) && (fitted || outgrown) {
			lines[i] = underlineOf(line[:1], width)
		}
	}
	return lines
}

func underlineOf(sign string, width int) string {
	const shortest = 3
	return strings.Repeat(sign, max(shortest, width))
}
