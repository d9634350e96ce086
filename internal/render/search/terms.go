package search

import (
	"slices"
	"strconv"
	"strings"
)

// A term is a word and where it stands, as the numbers of its JSON list.
type term struct {
	text     string
	postings []byte
	document int // the last one in postings
}

// invert returns the terms of all results, sorted.
func invert(results []*Result, stride int, shortcuts []shortcut) []*term {
	terms := make([]*term, 0, 4*len(results)+len(shortcuts))
	byText := make(map[string]*term, 4*len(results))
	document := 0
	emit := func(text string, position int, form Form) {
		t := byText[text]
		if t == nil {
			t = &term{text: text}
			byText[text] = t
			terms = append(terms, t)
		} else {
			t.postings = append(t.postings, ',')
		}
		t.postings = strconv.AppendInt(t.postings, int64(document-t.document), 10)
		t.postings = append(t.postings, ',')
		t.postings = strconv.AppendInt(t.postings, int64(position<<3|int(form)), 10)
		t.document = document
	}
	for _, r := range results {
		for j, w := range r.Wordings {
			document = r.number*stride + j
			position := 0
			for _, field := range []string{w.Credits, w.Title, w.Text, w.Keywords} {
				position = Tokenize(field, position, emit) + 1 // no phrase spans two fields
			}
		}
	}
	for _, s := range shortcuts {
		terms = append(terms, &term{text: string(s)})
	}
	slices.SortFunc(terms, func(a, b *term) int { return strings.Compare(a.text, b.text) })
	return slices.CompactFunc(terms, func(a, b *term) bool { return a.text == b.text })
}

// shard cuts terms into files.
func shard(terms []*term) ([]span, []File) {
	entries := make([]entry, len(terms))
	for i, t := range terms {
		entries[i] = entry{t.text, len(t.text) + len(t.postings) + len(`"":[],`)}
	}
	spans := cut(entries, shardSize)
	files := make([]File, len(spans))
	var file []byte
	for i, s := range spans {
		file = append(file[:0], '{')
		for j, t := range terms[s.from:s.to] {
			if j > 0 {
				file = append(file, ',')
			}
			file = appendTerm(file, t)
			t.postings = nil // the file has them now
		}
		file = append(file, '}')
		files[i] = File{s.name("t"), slices.Clone(file)}
	}
	return spans, files
}

// A term has no control character, so these are all the escapes that JSON needs.
var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func appendTerm(file []byte, t *term) []byte {
	file = append(file, '"')
	file = append(file, escaper.Replace(t.text)...)
	file = append(file, `":[`...)
	file = append(file, t.postings...)
	return append(file, ']')
}
