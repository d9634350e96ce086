package uses

import (
	"strings"

	"changesite/internal/lazyregexp"
)

// A Set holds the keys of all that may be a name in the reader's text.
type Set map[string]bool

// maxParts is the length of the longest path that is found within a longer one.
const maxParts = 8

// Add cuts a text into candidates.
func (s Set) Add(text string) {
	type usage struct {
		token           string
		isCalled, isSet bool
	}
	seen := map[usage]bool{}
	for token, rest := range tokens(text) {
		u := usage{token, strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "!"), isSetting(rest)}
		if !seen[u] {
			seen[u] = true
			s.addToken(token, u.isCalled, u.isSet)
		}
	}
	s.addNestedKeys(text)
}

var settingValue = lazyregexp.New(`^["']?[ \t]*[:=][ \t]*["']?(?:true|True|false|False|\d)`)

// isSetting reports whether what follows a word sets it to true, false or a number, as one would a flag.
// Keys with other values, such as "name" and "image", are mostly data.
func isSetting(rest string) bool {
	next := strings.TrimLeft(rest, "\"' \t")
	isAssigned := strings.HasPrefix(next, ":") || strings.HasPrefix(next, "=") // far quicker than the pattern
	return isAssigned && settingValue.MatchString(rest)
}

func (s Set) addToken(token string, isCalled, isSet bool) {
	token = strings.ReplaceAll(strings.TrimRight(token, "-"), "::", ".")
	if strings.HasPrefix(token, "-") {
		s[keyOf(token)] = true
		s[keyOf(strings.Replace(token, "--no-", "--", 1))] = true
		return
	}
	starts := []int{0}
	for end := 0; end <= len(token); end++ {
		if end < len(token) && token[end] != '.' && token[end] != '/' {
			continue
		}
		for _, start := range starts[max(0, len(starts)-maxParts):] {
			s.addCandidate(token[start:end])
		}
		starts = append(starts, end+1)
	}
	last := token[strings.LastIndexAny(token, "./")+1:]
	if isCalled || isSet {
		s[keyOf(last)] = true
	}
	if isSet {
		s[keyOf("--"+last)] = true
	}
}

var seriesSuffix = lazyregexp.New(`_(?:bucket|sum|count|total)$`)

func (s Set) addCandidate(text string) {
	if text == "" || isPlainWord(text) {
		return
	}
	s[keyOf(text)] = true
	if !strings.Contains(text, "_") || strings.ContainsAny(text, "./") {
		return
	}
	// Notes often leave out a metric's or a variable's prefix, and a series' suffix.
	for _, name := range []string{text, seriesSuffix.ReplaceAllString(text, "")} {
		words := strings.Split(name, "_")
		for dropped := 0; dropped <= 2 && len(words)-dropped >= 3; dropped++ {
			s[keyOf(strings.Join(words[dropped:], "_"))] = true
		}
	}
}
