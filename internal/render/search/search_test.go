package search

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// tokenCases pairs texts with their terms, as "position:term". A part of a name
// is in brackets, and the signs are "-", "^" for a "v", and "#".
func tokenCases(t testing.TB) (cases [][2]string) {
	data, err := os.ReadFile("testdata/tokens.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestTokenize(t *testing.T) {
	for _, c := range tokenCases(t) {
		var terms []string
		Tokenize(c[0], 0, func(term string, position int, form Form) {
			term = []string{"", "-", "^", "#"}[form>>1] + term
			if form&Inner != 0 {
				term = "(" + term + ")"
			}
			terms = append(terms, fmt.Sprint(position, ":", term))
		})
		if got := strings.Join(terms, " "); got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func checkTerms(t *testing.T, text string) {
	Tokenize(text, 0, func(term string, _ int, _ Form) {
		isPrintable := utf8.ValidString(term) && !strings.ContainsFunc(term, unicode.IsControl)
		if !isPrintable || utf8.RuneCountInString(term) > maxTermLength {
			t.Fatalf("%q gives the term %q", text, term)
		}
	})
}

func FuzzTokenize(f *testing.F) {
	for _, c := range tokenCases(f) {
		f.Add(c[0])
	}
	f.Add(strings.Repeat("é", 200) + "\xff")
	f.Fuzz(checkTerms)
}

func TestEveryTermIsInTheShardThatTheManifestNames(t *testing.T) {
	const count = 5000
	var results []*Result
	for i := range count {
		wordings := []Wording{{Text: fmt.Sprintf("common w%d 語", i)}, {Text: "other"}}
		results = append(results, &Result{Wordings: wordings, number: i})
	}
	index, err := encode(results, []shortcut{newShortcut("Key", `with "quotes"`)})
	if err != nil {
		t.Fatal(err)
	}
	starts := slices.Concat(index.Manifest.Shards, []string{"\U0010ffff"})
	found := map[string][]int{}
	for i := range index.Manifest.Shards {
		var shard map[string][]int
		if err := json.Unmarshal(index.Files[i].Data, &shard); err != nil {
			t.Fatal(err)
		}
		if len(index.Files[i].Data) > shardSize+len("{") && len(shard) > 1 {
			t.Errorf("shard %d has %d bytes", i, len(index.Files[i].Data))
		}
		for term, postings := range shard {
			found[term] = postings
			if term < starts[i] || term >= starts[i+1] {
				t.Errorf("%q is in the shard from %q to %q", term, starts[i], starts[i+1])
			}
		}
	}
	if len(found) != count+4 {
		t.Errorf("got %d terms, want %d", len(found), count+4)
	}
	if found[`key with "quotes"`] == nil {
		t.Error("the shortcut is missing")
	}
	// Result 7 is document 28, and its second word follows two empty fields.
	if want := []int{28, 3 << 3}; !slices.Equal(found["w7"], want) {
		t.Errorf("w7 is at %v, want %v", found["w7"], want)
	}
}
