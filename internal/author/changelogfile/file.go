package changelogfile

import (
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
	"changesite/internal/read/foreign/document"
	"changesite/internal/read/foreign/document/markup"
)

// A file is a changelog, cut into sections. Lines are counted from 0.
type file struct {
	raw         []string // the lines, with their endings
	lines       []string // without them
	source      document.Source
	sections    []*section     // in the file's order
	definitions map[string]int // the line that defines each link label, in lower case
}

// A section is the lines of one release.
type section struct {
	*changelog.Release
	header chunk // the heading, with its underline and any anchor above it
	body   []chunk
}

// A chunk is a run of lines that belong together.
type chunk struct {
	role  role
	lines []string
	text  string // of a heading or an item, without its marks

	// For a chunk of the file: its first line, and the next line after it that is not blank.
	start, next int
}

type role int

const (
	releaseHeading role = iota
	heading
	item
	prose
	metadata // a comment, or link definitions
)

func (c chunk) end() int { return c.start + len(c.lines) }

func (c chunk) isNew() bool { return c.next == 0 }

func (c chunk) joined() string { return strings.Join(c.lines, "\n") }

var atxStart = lazyregexp.New(`(?m)^#+`)

// hashes returns the signs that start an ATX heading. An anchor may stand above it.
func (c chunk) hashes() string { return atxStart.FindString(c.joined()) }

var (
	definition = lazyregexp.New(`^\[([^\]]+)\]:\s+\S`)
	anchor     = lazyregexp.New(`^(?:<a\s|<!--.*-->$|\.\. _.*:$)`)
)

func isRST(name string) bool { return strings.EqualFold(path.Ext(name), ".rst") }

func parse(text string, request Request) *file {
	config := request.Config
	f := &file{
		raw:         slices.Collect(strings.Lines(text)),
		source:      document.Source{File: request.Name, Repository: config.Repository, Forge: config.Forge},
		definitions: map[string]int{},
	}
	for i, line := range f.raw {
		f.lines = append(f.lines, strings.TrimRight(line, "\r\n"))
		if match := definition.FindStringSubmatch(line); match != nil {
			f.definitions[strings.ToLower(match[1])] = i
		}
	}
	// A carriage return alone would be one more line to the reader.
	text = strings.ReplaceAll(strings.Join(f.lines, "\n"), "\r", " ")
	releases := map[int]*changelog.Release{}
	// Backwards, so that a heading that names several versions stands for its first.
	for _, entry := range slices.Backward(document.Read(text, f.source, changelog.Version{}).Entries) {
		releases[entry.Pos.Line-1] = entry.Release
	}
	f.split(document.Blocks(text, f.source), releases)
	return f
}

// split makes the sections. The releases are given by the lines of their headings.
func (f *file) split(blocks []markup.Block, releases map[int]*changelog.Release) {
	blocks = slices.CompactFunc(blocks, func(a, b markup.Block) bool { return a.Line == b.Line })
	starts := make([]int, 0, len(blocks)+1)
	floor := 0
	for _, b := range blocks {
		line := min(max(b.Line-1, floor), len(f.lines)-1)
		starts = append(starts, f.startOf(line, floor, releases[line]))
		floor = line + 1
	}
	starts = append(starts, len(f.lines))

	var current *section
	for i, b := range blocks {
		chunks := f.chunks(b, starts[i], starts[i+1])
		if release := releases[b.Line-1]; release != nil && len(chunks) > 0 {
			current = &section{Release: release, header: chunks[0]}
			current.header.role = releaseHeading
			f.sections = append(f.sections, current)
			chunks = chunks[1:]
		}
		if current != nil {
			current.body = append(current.body, chunks...)
		}
	}
}

// startOf moves the start of a block up to its overline, and to an anchor that names its release.
func (f *file) startOf(line, floor int, release *changelog.Release) int {
	hasOverline := line > floor && line+1 < len(f.lines) && isUnderline(f.lines[line-1]) &&
		f.lines[line-1] == f.lines[line+1] && (line == 1 || isBlank(f.lines[line-2]))
	if hasOverline {
		line--
	}
	above := line - 1
	for above >= floor && isBlank(f.lines[above]) {
		above--
	}
	if release == nil || above < floor || !anchor.MatchString(f.lines[above]) {
		return line
	}
	if strings.Contains(f.lines[above], release.Version.Number()) {
		return above
	}
	return line
}

// chunks returns a block's lines, and then the comments and definitions that follow it.
func (f *file) chunks(b markup.Block, start, limit int) []chunk {
	var chunks []chunk
	current := chunk{role: roleOf(b), text: b.Text, start: start}
	for line := max(start+1, b.Line); line <= limit; line++ {
		if line < limit && (b.IsCode || !f.startsMetadata(line)) {
			continue
		}
		current.next = line
		current.lines = f.lines[current.start:line]
		for len(current.lines) > 0 && isBlank(current.lines[len(current.lines)-1]) {
			current.lines = current.lines[:len(current.lines)-1]
		}
		if len(current.lines) == 0 {
			continue
		}
		if current.role == prose && f.startsMetadata(current.start) {
			current.role = metadata
		}
		chunks = append(chunks, current)
		current = chunk{role: metadata, start: line}
	}
	return chunks
}

func (f *file) startsMetadata(line int) bool {
	text := f.lines[line]
	return strings.HasPrefix(text, "<!--") || strings.HasPrefix(text, ".. _") || definition.MatchString(text)
}

func roleOf(b markup.Block) role {
	switch {
	case b.IsHeading():
		return heading
	case b.IsItem:
		return item
	}
	return prose
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// isUnderline reports whether a line is one sign repeated, as below a heading.
func isUnderline(line string) bool {
	line = strings.TrimRight(line, " ")
	return len(line) > 2 && strings.ContainsAny(line[:1], `=-~^*+#"'_`) && strings.Trim(line, line[:1]) == ""
}

func (f *file) find(v changelog.Version) *section {
	for _, s := range f.sections {
		if s.Version.Is(v) {
			return s
		}
	}
	return nil
}

func (f *file) released() []*section {
	return changelog.Filter(f.sections, func(s *section) bool { return !s.isPending() })
}

// nearest returns the released sections to learn from: those below a version, highest first, and then the others.
func (f *file) nearest(v changelog.Version) []*section {
	const enough = 30
	sections := f.released()
	slices.SortStableFunc(sections, func(a, b *section) int { return b.Version.Compare(a.Version) })
	above := len(changelog.Filter(sections, func(s *section) bool { return s.Version.Compare(v) >= 0 }))
	slices.Reverse(sections[:above])
	sections = slices.Concat(sections[above:], sections[:above])
	return sections[:min(enough, len(sections))]
}

func (s *section) isPending() bool { return s.Version == changelog.Unreleased || s.Draft }

// chunks returns the header and the body.
func (s *section) chunks() []chunk { return append([]chunk{s.header}, s.body...) }

func (s *section) last() chunk { return s.chunks()[len(s.body)] }

// contentEnd returns the line after a section, less the metadata at its end.
func (s *section) contentEnd() int {
	for _, c := range slices.Backward(s.body) {
		if c.role != metadata {
			return c.end()
		}
	}
	return s.header.end()
}
