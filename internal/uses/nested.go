package uses

import (
	"slices"
	"strings"

	"changesite/internal/lazyregexp"
)

// keyLine matches a line of YAML, JSON, TOML or INI that starts a table, or that starts with a key.
var keyLine = lazyregexp.New(`^(?:\[+([\w.-]+)\]|([ \t-]*)["']?(\w[\w-]*)["']?[ \t]*[:=])`)

// A key stands above those that are indented further. A table stands above all.
type key struct {
	name   string
	indent int
}

// addNestedKeys adds the paths to the keys that say too little alone: redis.url for url below redis.
func (s Set) addNestedKeys(text string) {
	var above []key
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		match := keyLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if table := match[1]; table != "" {
			above = []key{{table, -1}}
			continue
		}
		own := key{match[3], len(match[2])}
		for len(above) > 0 && above[len(above)-1].indent >= own.indent {
			above = above[:len(above)-1]
		}
		if isPlainWord(own.name) {
			s.addPaths(above, own.name)
		}
		above = append(above, own)
	}
}

// addPaths adds the path to a name from each key above it.
func (s Set) addPaths(above []key, path string) {
	for _, parent := range slices.Backward(above) {
		if len(parent.name)+len(path) >= maxTokenLength {
			return
		}
		path = parent.name + "." + path
		s[keyOf(path)] = true
	}
}
