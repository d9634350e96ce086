package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document/markup"
	"changesite/internal/read/foreign/document/meaning"
)

// An itemTemplate is what stands around a note's text, such as "[KIND] " and " (#PULL)".
type itemTemplate struct{ prefix, suffix string }

func (t itemTemplate) joined() string { return t.prefix + t.suffix }

// itemTemplates are those of a file's items.
type itemTemplates struct {
	seen     counter[itemTemplate]
	samples  int      // the number of items that were understood
	tags     []string // the words that stand for kinds, such as "BUGFIX", once for each use
	taxonomy *changelog.Taxonomy
	// links has the definition of each label that templates refer to, such as "[#PULL]".
	links map[string]linkDefinition
}

type linkDefinition struct {
	template string
	line     int // of the one that it was learnt from
}

func learnItemTemplates(f *file, items []chunk, taxonomy *changelog.Taxonomy) itemTemplates {
	ts := itemTemplates{taxonomy: taxonomy, links: map[string]linkDefinition{}}
	for _, c := range items {
		ts.learn(f, c)
	}
	return ts
}

// learn reads an item as a note, and makes a template of what stands around the note's text.
func (ts *itemTemplates) learn(f *file, c chunk) {
	note := f.source.ParseNote(c.text, "changes")
	prefix, suffix, found := cutAroundNote(c, note, f.source.File)
	if !found || !fitsPlaceholders(note) {
		return
	}
	ts.samples++
	template := itemTemplate{
		prefix: ts.learnTag(withPlaceholders(prefix, note), note),
		suffix: withPlaceholders(suffix, note),
	}
	if template.isReusable() {
		ts.seen.add(template)
		ts.learnLinks(f, prefix+suffix, note)
	}
}

// cutAroundNote returns what an item has before and after its note's text, less the bullet.
func cutAroundNote(c chunk, n *changelog.Note, fileName string) (prefix, suffix string, found bool) {
	whole := changelog.CollapseSpace(strings.TrimPrefix(c.joined(), bullet.FindString(c.lines[0])))
	text := changelog.CollapseSpace(n.Text)
	if isRST(fileName) {
		text = toRST(text)
	}
	prefix, suffix, found = strings.Cut(whole, text)
	if !found { // a full stop may follow the credit
		prefix, suffix, found = strings.Cut(whole, strings.TrimSuffix(text, "."))
		suffix = strings.TrimSuffix(suffix, ".")
	}
	return prefix, suffix, found
}

// fitsPlaceholders reports whether a note has only what there are placeholders for.
func fitsPlaceholders(n *changelog.Note) bool {
	hasSeveral := max(len(n.Authors), len(n.Areas), len(n.Issues), len(n.Kinds)) > 1
	hasOtherFields := len(n.Related)+len(n.Docs)+len(n.Teams) > 0 || n.Stage != "" || n.ActionRequired
	return !hasSeveral && !hasOtherFields
}

var word = lazyregexp.New(`\pL{2,}`)

// learnTag records the word in a prefix that names the note's kind, and puts a placeholder for it.
func (ts *itemTemplates) learnTag(prefix string, n *changelog.Note) string {
	if len(n.Kinds) == 0 {
		return prefix
	}
	for _, tag := range word.FindAllString(prefix, -1) {
		kind := meaning.Of(tag).Kind
		if kind == "" {
			continue
		}
		if kind != meaning.KindDependencies { // files that tag no other kind have "deps:"
			ts.tags = append(ts.tags, tag)
		}
		return replaceWhole(prefix, tag, kindPlaceholder)
	}
	return prefix
}

// learnLinks records how the file defines the reference links in a piece of an item.
func (ts *itemTemplates) learnLinks(f *file, text string, n *changelog.Note) {
	for _, match := range linkLabel.FindAllStringSubmatch(text, -1) {
		label := withPlaceholders(match[0], n)
		line, isDefined := f.definitionLine(match[1])
		_, isKnown := ts.links[label]
		if isDefined && !isKnown && hasPlaceholder(label) {
			ts.links[label] = linkDefinition{template: withPlaceholders(f.lines[line], n), line: line}
		}
	}
}

var anyURL = lazyregexp.New(`https?://[^\s)]+`)

// isReusable is false for a template that still has a number or a person's name of its own note.
func (t itemTemplate) isReusable() bool {
	hasNumber := markup.HasDigit(anyURL.ReplaceAllString(t.joined(), ""))
	namesPerson := func(l markup.Link) bool {
		return strings.Contains(l.URL, authorPlaceholder) && !hasPlaceholder(l.Label)
	}
	return !hasNumber && !slices.ContainsFunc(markup.Links(t.joined()), namesPerson)
}

// choose returns the template that shows the most of a note, and of those the most common.
func (ts *itemTemplates) choose(values substitutions) itemTemplate {
	const fewSamples = 10
	var best counter[itemTemplate]
	bestScore := 0
	for _, seen := range ts.seen.order {
		uses := ts.seen.counts[seen]
		isOneOff := uses == 1 && ts.samples > fewSamples
		template := itemTemplate{
			prefix: strings.TrimLeft(dropUnfillable(seen.prefix, values), " "),
			suffix: dropUnfillable(seen.suffix, values),
		}
		isBroken := !isBalanced(template.prefix) || !isBalanced(template.suffix)
		score := template.score()
		if isOneOff || isBroken || score < bestScore {
			continue
		}
		if score > bestScore {
			bestScore = score
			best = counter[itemTemplate]{}
		}
		for range uses {
			best.add(template)
		}
	}
	return best.mostCommon(itemTemplate{})
}

// importance says how much it matters that an item shows a value.
var importance = map[string]int{
	kindPlaceholder:   16,
	pullPlaceholder:   8,
	areaPlaceholder:   4,
	authorPlaceholder: 2,
	issuePlaceholder:  1,
	commitPlaceholder: 1,
}

func (t itemTemplate) score() (sum int) {
	for placeholder, points := range importance {
		if strings.Contains(t.joined(), placeholder) {
			sum += points
		}
	}
	return sum
}

// phrase matches a word or a bracket that has a placeholder, with the plain words that lead to it: " by @AUTHOR".
var phrase = lazyregexp.New(`[^\x00]*?\x00.\x00(?:[^\s(]|\([^)]*\))*(?:[^()]*\))?`)

// dropUnfillable drops the phrases of a template that a note has no values for. If no placeholder is left, nothing is.
func dropUnfillable(template string, values substitutions) string {
	template = phrase.ReplaceAllStringFunc(template, func(found string) string {
		if canFill(found, values) {
			return found
		}
		return ""
	})
	if !hasPlaceholder(template) {
		return ""
	}
	return template
}

func canFill(template string, values substitutions) bool {
	for placeholder, value := range values {
		if value == "" && strings.Contains(template, placeholder) {
			return false
		}
	}
	// A person's name makes neither a mention nor a link.
	needsLogin := strings.Contains(template, authorPlaceholder) && strings.ContainsAny(template, "@/")
	return !needsLogin || changelog.IsLogin(values[authorPlaceholder])
}

func isBalanced(text string) bool {
	return strings.Count(text, "(") == strings.Count(text, ")") && strings.Count(text, "[") == strings.Count(text, "]")
}
