package author

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/project"
	"changesite/internal/read"
	"changesite/internal/read/yamlfile"
)

// combined returns a release with what another has added to it. Where only one value fits, its own wins.
func combined(r, more *changelog.Release) *changelog.Release {
	all := *r
	all.Previous = cmp.Or(r.Previous, more.Previous)
	all.Prerelease = cmp.Or(r.Prerelease, more.Prerelease)
	all.OwnNotesOnly = r.OwnNotesOnly || more.OwnNotesOnly
	all.Title = cmp.Or(r.Title, more.Title)
	all.Withdrawn = cmp.Or(r.Withdrawn, more.Withdrawn)
	if more.Summary != "" && more.Summary != r.Summary {
		all.Summary = strings.TrimSpace(r.Summary + "\n\n" + more.Summary)
	}
	all.Links = union(r.Links, more.Links)
	all.Sections = union(r.Sections, more.Sections)
	all.Security = union(r.Security, more.Security)
	all.Downloads = union(r.Downloads, more.Downloads)
	all.Images = union(r.Images, more.Images)
	all.Dependencies = union(r.Dependencies, more.Dependencies)
	all.Notes = append(slices.Clip(r.Notes), more.Notes...)
	return &all
}

// union returns a list, followed by those items of another that it lacks.
func union[T any](list, more []T) []T {
	all := slices.Clip(list)
	for _, item := range more {
		if !slices.ContainsFunc(list, func(had T) bool { return reflect.DeepEqual(had, item) }) {
			all = append(all, item)
		}
	}
	return all
}

// mergeIntoDraft moves all that is unreleased into a draft. Note files move as
// they are, and what the unreleased release file says goes into the draft's.
func (c *Cut) mergeIntoDraft(draft, unreleased *Editor) error {
	if err := checkMerge(draft, unreleased); err != nil {
		return err
	}
	from := unreleased.Origin()
	movedFiles := draft.takeNotes(unreleased.Release.Notes)
	for _, name := range from.Files {
		file := path.Join(project.FilesDir, name)
		draft.moves = append(draft.moves, move{path.Join(from.Folder, file), path.Join(draft.Folder(), file)})
	}
	if from.File != "" {
		draft.takeKeysOf(from.File)
	}
	c.Name = draft.Name()
	if movedFiles && !read.Exists(draft.fsys, draft.content.KeepFile()) {
		c.Create(draft.content.KeepFile(), nil)
	}
	return draft.Save(c.Transaction)
}

// TakeReleaseFile merges another release's own file into this one's, with the notes that
// stand in it. It reports false, and does nothing, if the two contradict each other.
func (e *Editor) TakeReleaseFile(other *Editor) bool {
	followsItself := other.Release.Previous.Compare(e.Release.Version) >= 0
	if followsItself || checkMerge(e, other) != nil {
		return false
	}
	e.takeNotes(changelog.Filter(other.Release.Notes, func(n *changelog.Note) bool { return n.File == "" }))
	e.takeKeysOf(other.origin.File)
	return true
}

// takeNotes adds another release's notes, and reports whether any had a file of its own to move.
func (e *Editor) takeNotes(notes []*changelog.Note) bool {
	moved := map[string]bool{}
	for _, note := range notes {
		if note.File == "" {
			e.AppendNote(new(*note))
		} else if !moved[note.File] {
			moved[note.File] = true
			e.MoveNoteFile(note.File)
		}
	}
	return len(moved) > 0
}

// takeKeysOf adds all that another release file states, other than notes, and removes that file.
func (e *Editor) takeKeysOf(file string) {
	e.absorb(file, func(r *changelog.Release, text []byte) diag.List {
		stated, diags := yamlfile.DecodeRelease(file, text)
		stated.Notes = nil
		*r = *combined(r, stated)
		return diags
	})
}

// checkMerge refuses what would lose a title, a file, a hash or an anchor.
func checkMerge(draft, unreleased *Editor) error {
	ours, theirs := draft.Release, unreleased.Release
	if ours.Title != "" && theirs.Title != "" && ours.Title != theirs.Title {
		return fmt.Errorf("the draft %s and %s both have a title; remove one", ours.Version, unreleased.Origin().File)
	}
	if draft.isLinkedFile() && len(unreleased.Origin().Files) > 0 {
		return fmt.Errorf("%s is a link to one file, and cannot take the unreleased %s/; make it a folder",
			draft.Origin().File, project.FilesDir)
	}
	for _, download := range theirs.Downloads {
		differs := func(d changelog.Download) bool { return d.Name == download.Name && !reflect.DeepEqual(d, download) }
		if slices.ContainsFunc(ours.Downloads, differs) {
			return fmt.Errorf("the draft %s and %s differ on the download %s; remove one",
				ours.Version, unreleased.Origin().File, download.Name)
		}
	}
	for _, note := range theirs.Notes {
		isStated := func(n *changelog.Note) bool { return n.ID == note.ID && !strings.HasPrefix(n.ID, n.DefaultID()) }
		if isStated(note) && slices.ContainsFunc(ours.Notes, isStated) {
			return fmt.Errorf("a note of the draft %s and an unreleased one both have the id %q; change one",
				ours.Version, note.ID)
		}
	}
	return nil
}
