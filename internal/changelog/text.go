package changelog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CollapseSpace is equal for texts that differ only in spacing and line breaks.
func CollapseSpace(text string) string {
	text = strings.TrimSpace(text)
	if !hasBreakOrTab(text) && !strings.Contains(text, "  ") {
		return text
	}
	// Not strings.Fields: a no-break space is part of the text, and of its anchor.
	isSpace := func(r rune) bool { return r == ' ' || r == '\n' || r == '\r' || r == '\t' }
	var collapsed strings.Builder
	collapsed.Grow(len(text))
	for word := range strings.FieldsFuncSeq(text, isSpace) {
		if collapsed.Len() > 0 {
			collapsed.WriteByte(' ')
		}
		collapsed.WriteString(word)
	}
	return collapsed.String()
}

// hasBreakOrTab runs on every value, and three searches are faster than one ContainsAny.
func hasBreakOrTab(text string) bool {
	return strings.Contains(text, "\n") || strings.Contains(text, "\r") || strings.Contains(text, "\t")
}

// LabelKey is equal for the spellings of one label: "API Machinery" and "api-machinery".
func LabelKey(label string) string {
	if isLabelKey(label) {
		return label
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || r == ',' || unicode.IsSpace(r) {
			return '-'
		}
		return unicode.ToLower(r)
	}, label)
}

// isLabelKey is a quick test that most labels pass. It saves 2% of a large build.
func isLabelKey(label string) bool {
	for _, c := range []byte(label) {
		if c != '-' && (c < 'a' || c > 'z') {
			return false
		}
	}
	return true
}

var initialisms = []string{"api", "aws", "ci", "cli", "dns", "gcp", "gui", "http", "sdk", "sql", "tls", "ui", "ux"}

// TitleOf turns a label into a heading. A label with capitals already is one.
func TitleOf(label string) string {
	if strings.ContainsFunc(label, unicode.IsUpper) {
		return label
	}
	words := strings.FieldsFunc(label, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, word := range words {
		words[i] = capitalize(word)
	}
	return cmp.Or(strings.Join(words, " "), label)
}

func capitalize(word string) string {
	if slices.Contains(initialisms, word) {
		return strings.ToUpper(word)
	}
	_, size := utf8.DecodeRuneInString(word)
	return strings.ToUpper(word[:size]) + word[size:]
}

// JoinNames lists names as a sentence would: "A, B and C".
func JoinNames(names []string, and string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " " + and + " " + names[last]
}

// JoinFew lists the first few names for a message, and counts the others.
func JoinFew(names []string) string {
	const few = 5
	if len(names) > few {
		names = append(slices.Clone(names[:few]), fmt.Sprintf("%d more", len(names)-few))
	}
	return JoinNames(names, "and")
}

// compareFolded orders names as a dictionary would, so that Apps comes before AWS.
func compareFolded(a, b string) int {
	for i := range min(len(a), len(b)) {
		if order := cmp.Compare(lowerASCII(a[i]), lowerASCII(b[i])); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

func lowerASCII(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
