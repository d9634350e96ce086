package changelogfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/commonmark"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
	"changesite/internal/read/foreign/document/meaning"
)

// A form is what stands around a note's text, with placeholders: "[KIND] " and " (#PULL)".
type form struct{ before, after string }

// forms are those of a file's items.
type forms struct {
	seen     counter[form]
	samples  int
	tags     []string // the words that stand for kinds, such as "BUGFIX"
	taxonomy *changelog.Taxonomy
	// links has the definition of each label that forms refer to, such as "[#PULL]".
	links map[string]linkDefinition
}

type linkDefinition struct {
	template string
	line     int // of the one that it was learnt from
}

func learnForms(f *file, items []chunk, taxonomy *changelog.Taxonomy) forms {
	learnt := forms{taxonomy: taxonomy, links: map[string]linkDefinition{}}
	for _, c := range items {
		learnt.learn(f, c)
	}
	return learnt
}

// learn reads an item as a note, and takes for its form what the note's text leaves over.
func (fs *forms) learn(f *file, c chunk) {
	text := changelog.CollapseSpace(strings.TrimPrefix(c.joined(), bullet.FindString(c.lines[0])))
	note := f.source.ParseNote(c.text, "changes")
	own := changelog.CollapseSpace(note.Text)
	if isRST(f.source.File) {
		own = toRST(own)
	}
	before, after, found := strings.Cut(text, own)
	if !found { // a full stop may follow the credit
		before, after, found = strings.Cut(text, strings.TrimSuffix(own, "."))
		after = strings.TrimSuffix(after, ".")
	}
	if !found || !isPlain(note) {
		return
	}
	fs.samples++
	learnt := form{before: fs.cutTag(withPlaceholders(before, note), note), after: withPlaceholders(after, note)}
	if !learnt.isGeneral() {
		return
	}
	fs.seen.add(learnt)
	for _, match := range linkLabel.FindAllStringSubmatch(before+after, -1) {
		label := withPlaceholders(match[0], note)
		line, ok := f.definitions[strings.ToLower(match[1])]
		if _, isKnown := fs.links[label]; ok && !isKnown && hasPlaceholder(label) {
			fs.links[label] = linkDefinition{withPlaceholders(f.lines[line], note), line}
		}
	}
}

var anyURL = lazyregexp.New(`https?://[^\s)]+`)

// isPlain reports whether a note has only what a form has placeholders for.
func isPlain(n *changelog.Note) bool {
	hasOneEach := max(len(n.Authors), len(n.Areas), len(n.Issues), len(n.Kinds)) <= 1
	return hasOneEach && len(n.Related)+len(n.Docs)+len(n.Teams) == 0 && n.Stage == "" && !n.ActionRequired
}

var hash = lazyregexp.New(`\b[0-9a-f]{7,40}\b`)

// withPlaceholders puts placeholders where a piece of an item has the note's facts.
func withPlaceholders(text string, n *changelog.Note) string {
	text = hash.ReplaceAllStringFunc(text, func(found string) string {
		isSameHash := strings.HasPrefix(found, n.Commit) || strings.HasPrefix(n.Commit, found)
		switch {
		case n.Commit == "" || !isSameHash:
			return found
		case len(found) == 40:
			return fullCommitPlaceholder
		}
		return commitPlaceholder
	})
	for _, placeholder := range []string{pullPlaceholder, issuePlaceholder, authorPlaceholder, areaPlaceholder} {
		text = replaceOutsideRepository(text, fact(n, placeholder), placeholder)
	}
	return text
}

// repositoryURL matches a URL up to the name of a repository, whose owner may be an author too.
var repositoryURL = lazyregexp.New(`https?://[^/\s]+/[^/\s)]+/[^/\s)]+`)

func replaceOutsideRepository(text, value, placeholder string) string {
	at := repositoryURL.FindStringIndex(text)
	if at == nil {
		return replaceWhole(text, value, placeholder)
	}
	rest := replaceOutsideRepository(text[at[1]:], value, placeholder)
	return replaceWhole(text[:at[0]], value, placeholder) + text[at[0]:at[1]] + rest
}

// fact returns what a note has for a placeholder, or nothing.
func fact(n *changelog.Note, placeholder string) string {
	const abbreviated = 7
	switch {
	case placeholder == pullPlaceholder && n.PR != 0:
		return strconv.Itoa(n.PR)
	case placeholder == issuePlaceholder && len(n.Issues) > 0 && n.Issues[0].Number != 0:
		return strconv.Itoa(n.Issues[0].Number)
	case placeholder == commitPlaceholder:
		return n.Commit[:min(abbreviated, len(n.Commit))]
	case placeholder == fullCommitPlaceholder:
		return n.Commit
	case placeholder == authorPlaceholder && len(n.Authors) > 0:
		return n.Authors[0]
	case placeholder == areaPlaceholder && len(n.Areas) > 0:
		return n.Areas[len(n.Areas)-1] // the narrowest, in notes that were imported
	}
	return ""
}

var word = lazyregexp.New(`\pL{2,}`)

// cutTag puts a placeholder for the word that names the note's kind.
func (fs *forms) cutTag(before string, n *changelog.Note) string {
	for _, tag := range word.FindAllString(before, -1) {
		kind := meaning.Of(tag).Kind
		if len(n.Kinds) == 0 || kind == "" {
			continue
		}
		if kind != meaning.KindDependencies { // files that tag no other kind have "deps:"
			fs.tags = append(fs.tags, tag)
		}
		return replaceWhole(before, tag, kindPlaceholder)
	}
	return before
}

// tag returns the file's word for a note's kind, or nothing if the file does not tag most items.
func (fs *forms) tag(n *changelog.Note) string {
	if len(n.Kinds) == 0 || len(fs.tags) == 0 || 2*len(fs.tags) < fs.samples {
		return ""
	}
	category := fs.taxonomy.FirstKind(n)
	best := ""
	for _, tag := range fs.tags {
		switch kind := meaning.Of(tag).Kind; {
		case slices.Contains(n.Kinds, kind):
			return tag
		case best == "" && fs.taxonomy.Kind(kind).Key == category.Key:
			best = tag
		}
	}
	return cmp.Or(best, inCaseOf(fs.tags[0], commonmark.Escape(n.Kinds[0])))
}

func inCaseOf(sample, text string) string {
	switch sample {
	case strings.ToUpper(sample):
		return strings.ToUpper(text)
	case strings.ToLower(sample):
		return text
	}
	return changelog.TitleOf(text)
}

// placeholderWeights says how much it matters that an item shows a fact.
var placeholderWeights = map[string]int{
	kindPlaceholder: 16, pullPlaceholder: 8, areaPlaceholder: 4, authorPlaceholder: 2, issuePlaceholder: 1, commitPlaceholder: 1, fullCommitPlaceholder: 0,
}

// A filling has a note's value for each placeholder. That of a fact which it lacks is empty.
type filling map[string]string

func (fs *forms) filling(n *changelog.Note) filling {
	values := filling{}
	for placeholder := range placeholderWeights {
		values[placeholder] = fact(n, placeholder)
	}
	values[kindPlaceholder] = fs.tag(n)
	for _, placeholder := range []string{areaPlaceholder, authorPlaceholder} {
		if !changelog.IsLogin(values[placeholder]) { // a plain name, such as thermal_zone, needs no backslash
			values[placeholder] = commonmark.Escape(values[placeholder])
		}
	}
	return values
}

func (values filling) fill(template string) string {
	for placeholder, value := range values {
		template = strings.ReplaceAll(template, placeholder, value)
	}
	return template
}

// piece matches a word or a bracket that has a placeholder, with the plain words that lead to it: " by @AUTHOR".
var piece = lazyregexp.New(`[^\x00]*?\x00.\x00(?:[^\s(]|\([^)]*\))*(?:[^()]*\))?`)

// reduce drops the pieces of a form that the note has no facts for.
func (values filling) reduce(f form) form {
	drop := func(text string) string {
		return piece.ReplaceAllStringFunc(text, func(found string) string {
			for placeholder, value := range values {
				// A person's name makes neither a mention nor a link.
				isUnfit := placeholder == authorPlaceholder && !changelog.IsLogin(value) && strings.ContainsAny(found, "@/")
				if strings.Contains(found, placeholder) && (value == "" || isUnfit) {
					return ""
				}
			}
			return found
		})
	}
	reduced := form{before: strings.TrimLeft(drop(f.before), " "), after: drop(f.after)}
	if !hasPlaceholder(reduced.before) {
		reduced.before = ""
	}
	if !hasPlaceholder(reduced.after) {
		reduced.after = ""
	}
	return reduced
}

func isBalanced(text string) bool {
	return strings.Count(text, "(") == strings.Count(text, ")") && strings.Count(text, "[") == strings.Count(text, "]")
}

// choose returns the form that shows the most of a note, and of those the most usual.
func (fs *forms) choose(values filling) form {
	const few = 10
	var fitting counter[form]
	heaviest := 0
	for _, seen := range fs.seen.order {
		isOneOff := fs.seen.counts[seen] == 1 && fs.samples > few
		f := values.reduce(seen)
		if isOneOff || !isBalanced(f.before) || !isBalanced(f.after) || f.weight() < heaviest {
			continue
		}
		if f.weight() > heaviest {
			heaviest = f.weight()
			fitting = counter[form]{}
		}
		for range fs.seen.counts[seen] {
			fitting.add(f)
		}
	}
	return fitting.mostCommon(form{})
}

func (f form) weight() (sum int) {
	for placeholder, weight := range placeholderWeights {
		if strings.Contains(f.before+f.after, placeholder) {
			sum += weight
		}
	}
	return sum
}

// isGeneral is false for a form that still has a number or a person's name of its own note.
func (f form) isGeneral() bool {
	text := f.before + f.after
	namesPerson := func(l markup.Link) bool {
		return strings.Contains(l.URL, authorPlaceholder) && !hasPlaceholder(l.Label)
	}
	return !markup.HasDigit(anyURL.ReplaceAllString(text, "")) && !slices.ContainsFunc(markup.Links(text), namesPerson)
}
