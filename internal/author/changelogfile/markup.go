package changelogfile

import (
	"strings"

	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
	"changesite/internal/render/markdown"
	"changesite/internal/render/urls"
)

var (
	atxHeading = lazyregexp.New(`^(\s*)#{1,6}\s+(.*?)[\s#]*$`)
	underline  = lazyregexp.New(`^(\s*)(=+|-+)\s*$`)
)

// text returns a user's Markdown as the file can hold it. It has no heading, and cannot affect what follows it.
func (w *writer) text(text string) string {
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
		case markup.IsFence(line):
			lines = append(lines, "", "::", "")
		case inCode:
			lines = append(lines, "    "+line)
		default:
			lines = append(lines, rstInline.ReplaceAllStringFunc(line, inlineToRST))
		}
		inCode = inCode != markup.IsFence(line)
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
