package changelogfile

import (
	"strings"
	"unicode"
)

// A placeholder stands, in a piece of the file that serves as a template, for what differs between its uses.
// Placeholders have a NUL, which neither a file nor a note can hold, and no digit. Comments show them in capitals.
const (
	// Of a release.
	versionPlaceholder  = "\x00V\x00"
	previousPlaceholder = "\x00P\x00"
	datePlaceholder     = "\x00D\x00"
	titlePlaceholder    = "\x00T\x00"

	// Of a note.
	pullPlaceholder       = "\x00R\x00"
	issuePlaceholder      = "\x00I\x00"
	commitPlaceholder     = "\x00C\x00"
	fullCommitPlaceholder = "\x00F\x00"
	authorPlaceholder     = "\x00U\x00"
	areaPlaceholder       = "\x00A\x00"
	kindPlaceholder       = "\x00K\x00"
)

// substitutions has the value for each placeholder.
type substitutions map[string]string

func (values substitutions) fill(template string) string {
	var pairs []string
	for placeholder, value := range values {
		pairs = append(pairs, placeholder, value)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

func hasPlaceholder(text string) bool { return strings.Contains(text, "\x00") }

// indexWhole finds a value where it is not a part of a longer number or word, or returns -1.
func indexWhole(text, value string) int {
	if value == "" {
		return -1
	}
	for from := 0; ; {
		offset := strings.Index(text[from:], value)
		if offset < 0 {
			return -1
		}
		at := from + offset
		if !joinsToken(text[:at], value) && !joinsToken(value, text[at+len(value):]) {
			return at
		}
		from = at + 1
	}
}

func containsWhole(text, value string) bool { return indexWhole(text, value) >= 0 }

// joinsToken reports whether two texts, put together, join two numbers or two words.
func joinsToken(left, right string) bool {
	endsInEscape := len(left) >= 3 && left[len(left)-3] == '%' // as in cli%401.2.0
	if left == "" || right == "" || endsInEscape {
		return false
	}
	a, b := rune(left[len(left)-1]), rune(right[0])
	isLetter := func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }
	return (unicode.IsDigit(a) && unicode.IsDigit(b)) || (isLetter(a) && isLetter(b))
}

// replaceWhole replaces a value wherever indexWhole finds it.
func replaceWhole(text, value, with string) string {
	at := indexWhole(text, value)
	if at < 0 {
		return text
	}
	return text[:at] + with + replaceWhole(text[at+len(value):], value, with)
}
