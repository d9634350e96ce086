package changelogfile

import "strings"

// edits are changes to a file, by line. A line that none names keeps its bytes.
type edits struct {
	inserted map[int][]string // above a line
	removed  map[int]bool
}

func (e *edits) insert(line int, lines ...string) {
	if e.inserted == nil {
		e.inserted = map[int][]string{}
	}
	e.inserted[line] = append(e.inserted[line], lines...)
}

// remove drops the lines from start up to, but not including, end.
func (e *edits) remove(start, end int) {
	if e.removed == nil {
		e.removed = map[int]bool{}
	}
	for line := start; line < end; line++ {
		e.removed[line] = true
	}
}

func (e *edits) replace(line int, text string) {
	e.remove(line, line+1)
	e.insert(line, text)
}

// apply returns the edited text. New lines end as most of the file's do.
func (e *edits) apply(f *file) string {
	ending := f.lineEnding()
	var out strings.Builder
	lacksEnding := false // only the file's last line can
	for line := range len(f.raw) + 1 {
		for _, text := range e.inserted[line] {
			if lacksEnding {
				out.WriteString(ending)
				lacksEnding = false
			}
			out.WriteString(text + ending)
		}
		if line < len(f.raw) && !e.removed[line] {
			out.WriteString(f.raw[line])
			lacksEnding = !strings.HasSuffix(f.raw[line], "\n")
		}
	}
	return out.String()
}
