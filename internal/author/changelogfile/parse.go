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

var (
	// definition matches a link definition. Its group is the label.
	definition = lazyregexp.New(`^\[([^\]]+)\]:\s+\S`)
	// anchor matches a line that may be the target of links to the heading below it.
	anchor = lazyregexp.New(`^(?:<a\s|<!--.*-->$|\.\. _.*:$)`)
)

// parse cuts a text into sections, at the headings where package document finds releases.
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
	f.sections = f.parseSections(document.Blocks(text, f.source), releases)
	return f
}

// parseSections groups blocks by release. The releases are given by the lines of their headings.
func (f *file) parseSections(blocks []markup.Block, releases map[int]*changelog.Release) []*section {
	// The reader ends the reach of a label such as "Fixes:" with a heading that is not in the file.
	blocks = slices.DeleteFunc(blocks, func(b markup.Block) bool { return b.IsHeading() && b.Raw == "" })
	blocks = slices.CompactFunc(blocks, func(a, b markup.Block) bool { return a.Line == b.Line })
	starts := make([]int, 0, len(blocks)+1)
	firstFree := 0 // the first line that no earlier block starts on
	for _, b := range blocks {
		line := min(max(b.Line-1, firstFree), len(f.lines)-1)
		starts = append(starts, f.blockStart(line, firstFree, releases[line]))
		firstFree = line + 1
	}
	starts = append(starts, len(f.lines))

	var sections []*section
	var current *section
	for i, b := range blocks {
		chunks := f.parseChunks(b, starts[i], starts[i+1])
		if release := releases[b.Line-1]; release != nil && len(chunks) > 0 {
			current = &section{Release: release, heading: chunks[0]}
			current.heading.role = releaseHeading
			sections = append(sections, current)
			chunks = chunks[1:]
		}
		if current != nil {
			current.body = append(current.body, chunks...)
		}
	}
	return sections
}

// blockStart moves the start of a block up to its overline, and to an anchor that names its release, if it has one.
func (f *file) blockStart(line, firstFree int, release *changelog.Release) int {
	if line > firstFree && f.hasOverline(line) {
		line--
	}
	above := line - 1
	for above >= firstFree && isBlank(f.lines[above]) {
		above--
	}
	if release == nil || above < firstFree {
		return line
	}
	if anchor.MatchString(f.lines[above]) && strings.Contains(f.lines[above], release.Version.Number()) {
		return above
	}
	return line
}

// hasOverline reports whether a line is a heading with its underline repeated above it.
func (f *file) hasOverline(line int) bool {
	if line+1 >= len(f.lines) {
		return false
	}
	above, below := f.lines[line-1], f.lines[line+1]
	underlinesOther := line > 1 && !isBlank(f.lines[line-2])
	return isUnderline(above) && above == below && !underlinesOther
}

// parseChunks cuts the lines from start to limit into a block's own, and the metadata that follows it.
func (f *file) parseChunks(b markup.Block, start, limit int) []chunk {
	var chunks []chunk
	current := chunk{role: roleOf(b), text: b.Text, depth: b.Level, start: start}
	for line := max(start+1, b.Line); line <= limit; line++ {
		endsChunk := line == limit || (!b.IsCode && startsMetadata(f.lines[line]))
		if !endsChunk {
			continue
		}
		current.next = line
		current.lines = trimEnd(f.lines[current.start:line], isBlank)
		if len(current.lines) == 0 {
			continue
		}
		if current.role == prose && startsMetadata(current.lines[0]) {
			current.role = metadata
		}
		chunks = append(chunks, current)
		current = chunk{role: metadata, start: line}
	}
	return chunks
}

func startsMetadata(line string) bool {
	return strings.HasPrefix(line, "<!--") || strings.HasPrefix(line, ".. _") || definition.MatchString(line)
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

func isRST(name string) bool { return strings.EqualFold(path.Ext(name), ".rst") }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// isUnderline reports whether a line is one sign repeated, as below a heading.
func isUnderline(line string) bool {
	line = strings.TrimRight(line, " ")
	return len(line) > 2 && strings.ContainsAny(line[:1], `=-~^*+#"'_`) && strings.Trim(line, line[:1]) == ""
}
