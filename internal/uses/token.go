package uses

import (
	"iter"
	"strings"
)

// maxTokenLength keeps out hashes and encoded data.
const maxTokenLength = 200

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '-' }

// tokens yields each run of words that ".", "/" or "::" join, with the text that follows it.
func tokens(text string) iter.Seq2[string, string] {
	return func(yield func(token, rest string) bool) {
		for start := 0; start < len(text); start++ {
			if !isWordByte(text[start]) {
				continue
			}
			end := tokenEnd(text, start)
			if end-start <= maxTokenLength && !yield(text[start:end], text[end:]) {
				return
			}
			start = end
		}
	}
}

func tokenEnd(text string, end int) int {
	for {
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
		next := end + separatorLength(text[end:])
		if next == end || next == len(text) || !isWordByte(text[next]) {
			return end
		}
		end = next
	}
}

func separatorLength(text string) int {
	switch {
	case strings.HasPrefix(text, "::"):
		return 2
	case strings.HasPrefix(text, "."), strings.HasPrefix(text, "/"):
		return 1
	}
	return 0
}

// partsOf splits a path, such as spec.nodeName.
func partsOf(token string) []string {
	return strings.FieldsFunc(token, func(r rune) bool { return r == '.' || r == '/' || r == ':' })
}

// isOneWord reports whether a token is like "pod", "Pod" or "POD".
func isOneWord(token string) bool {
	hasLower := false
	hasInnerUpper := false
	for i, c := range []byte(token) {
		switch {
		case isLower(c):
			hasLower = true
		case isUpper(c):
			hasInnerUpper = i > 0
		case !isDigit(c):
			return false
		}
	}
	return !hasLower || !hasInnerUpper
}

// isPlainWord reports whether a token is like "pod".
func isPlainWord(token string) bool { return isLower(token[0]) && isOneWord(token) }

// keyOf returns what all spellings of a name have in common.
func keyOf(name string) string {
	bare := strings.TrimLeft(name, "-")
	if isOneWord(bare) {
		if bare != name {
			return "--" + bare
		}
		return name
	}
	bare = strings.ReplaceAll(bare, "::", ".")
	key := make([]byte, 0, 64) // small enough to stay on the stack
	for i, c := range []byte(bare) {
		switch {
		case c == '-':
			c = '_'
		case isUpper(c):
			if i > 0 && (isLower(bare[i-1]) || isDigit(bare[i-1])) {
				key = append(key, '_')
			}
			c += 'a' - 'A'
		}
		key = append(key, c)
	}
	return string(key)
}
