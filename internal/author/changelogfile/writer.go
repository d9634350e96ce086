package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
)

// A writer works out the edits that add one release to a file.
type writer struct {
	Request             // its release has no hidden notes
	hiddenNotes textSet // those that it had
	file        *file
	nearest     []*section // see file.nearest
	style       *style

	edits           edits
	itemDefinitions []string // of the new items' links, for the end of the new section
	left            int      // see Result.Left
	hidden          int      // see Result.Hidden
}

func newWriter(f *file, request Request) *writer {
	hidden := changelog.Filter(request.Release.Notes, func(n *changelog.Note) bool { return n.Hidden })
	request.Release = changelog.Published([]*changelog.Release{request.Release}, true)[0]
	nearest := f.nearest(request.Release.Version)
	// The file may go back further than the project's content does.
	hasLower := len(nearest) > 0 && nearest[0].Version.Compare(request.Release.Version) < 0
	if request.Previous.IsZero() && hasLower {
		request.Previous = nearest[0].Version
	}
	return &writer{
		Request:     request,
		hiddenNotes: textsOf(hidden),
		file:        f,
		nearest:     nearest,
		style:       learnStyle(f, nearest, changelog.NewTaxonomy(request.Config)),
	}
}

// write records all edits. The new section replaces a draft of the same version.
func (w *writer) write() error {
	example := w.example()
	opening, err := w.opening(example)
	if err != nil {
		return err
	}
	draft := w.file.find(w.Release.Version)
	body, rest := w.takeEntries(draft)
	body = w.addContent(body, rest)

	w.updateUnreleasedLink()
	slices.SortFunc(w.itemDefinitions, compareLabels)
	definitions := slices.Concat(w.defineVersionLink(example), w.itemDefinitions)
	if len(definitions) > 0 {
		body = append(body, chunk{role: metadata, lines: definitions})
	}

	lines := w.join(slices.Concat(opening, body))
	if draft != nil {
		w.edits.remove(draft.heading.start, draft.contentEnd())
		w.edits.insert(draft.heading.start, lines...)
	} else {
		w.insertSection(lines)
	}
	return nil
}

// join puts blank lines between chunks: those that they had, or else those that are usual.
func (w *writer) join(chunks []chunk) []string {
	var lines []string
	for i, c := range chunks {
		if i > 0 {
			lines = append(lines, w.gapBetween(chunks[i-1], c)...)
		}
		lines = append(lines, c.lines...)
	}
	return lines
}

func (w *writer) gapBetween(above, below chunk) []string {
	wereAdjacent := !below.isNew() && above.next == below.start
	if wereAdjacent && above.role != releaseHeading {
		return w.file.lines[above.end():below.start]
	}
	return w.style.gap(above.role, below.role)
}
