package author

import (
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/project"
	"changesite/internal/read"
	"changesite/internal/read/yamlfile"
)

// An Editor gathers changes to one release, which need not exist yet. It is the
// one way in which commands write notes and change release files. No note that
// is there already loses its anchor, and no comment is lost.
type Editor struct {
	// Release is as the project has it, or empty. The Editor does not change it.
	Release *changelog.Release

	fsys     fs.FS
	content  project.Content
	origin   project.Origin
	added    []*changelog.Note
	byStem   map[string]string // the names of the new files
	newFiles map[string]bool
	moves    []move
	copies   map[string][]byte // the new attachments, by name
	removed  []string          // files whose comments the release file takes
	changes  []func(*changelog.Release) error
}

type move struct{ from, to string }

// Edit starts changing a release of a project that was loaded AsWritten.
func Edit(proj *project.Project, v changelog.Version) *Editor {
	e := &Editor{
		Release:  &changelog.Release{Version: v},
		fsys:     proj.FS,
		content:  proj.Content,
		byStem:   map[string]string{},
		newFiles: map[string]bool{},
		copies:   map[string][]byte{},
	}
	if release := proj.Find(v); release != nil {
		e.Release = release
		e.origin = proj.Origin(release)
	}
	if e.origin.IsZero() {
		e.origin.Folder = e.content.Release(e.Release.Version)
	}
	return e
}

// Origin returns where the release is kept, or will be.
func (e *Editor) Origin() project.Origin { return e.origin }

// Name returns the release's file or folder, as it will be.
func (e *Editor) Name() string {
	if e.needsFolder() {
		return e.Folder()
	}
	return e.origin.Name()
}

// needsFolder reports whether the release gains a file beside its own.
func (e *Editor) needsFolder() bool { return len(e.newFiles)+len(e.moves)+len(e.copies) > 0 }

// Folder returns the folder that new note files go to.
func (e *Editor) Folder() string {
	return cmp.Or(e.origin.Folder, e.content.Release(e.Release.Version))
}

// AddNoteFile puts a note in a new file named for stem, and sets its File.
// Notes with one stem share the file. A release that is one file becomes a folder,
// unless that is a link: then the note goes into it.
func (e *Editor) AddNoteFile(note *changelog.Note, stem string) {
	if e.isLinkedFile() {
		e.AppendNote(note)
		return
	}
	if e.byStem[stem] == "" {
		e.byStem[stem] = e.claimName(stem)
	}
	note.File = e.byStem[stem]
	e.added = append(e.added, note)
}

// isLinkedFile reports whether the release is a link to one file, which a move into a folder would break.
func (e *Editor) isLinkedFile() bool {
	_, err := fs.ReadLink(e.fsys, e.origin.File)
	return e.origin.Folder == "" && err == nil
}

func (e *Editor) claimName(stem string) string {
	name := path.Join(e.Folder(), stem+".yaml")
	for n := 2; e.newFiles[name] || read.Exists(e.fsys, name); n++ {
		name = path.Join(e.Folder(), stem+"-"+strconv.Itoa(n)+".yaml")
	}
	e.newFiles[name] = true
	return name
}

// MoveNoteFile takes over a note file of another release, byte for byte, and returns its new name.
func (e *Editor) MoveNoteFile(file string) string {
	if e.isLinkedFile() {
		e.takeNotesOf(file)
		return e.origin.File
	}
	stem, _ := project.YAMLStem(path.Base(file))
	name := e.claimName(stem)
	e.moves = append(e.moves, move{file, name})
	return name
}

// takeNotesOf puts the notes of a file in the release file, with the anchors that they had.
func (e *Editor) takeNotesOf(file string) {
	e.absorb(file, func(r *changelog.Release, text []byte) diag.List {
		notes, diags := yamlfile.DecodeNotes(file, text)
		for _, note := range notes {
			if note.ID == "" && note.PR == 0 {
				note.ID = note.DefaultID()
			}
			note.File = ""
		}
		r.Notes = append(r.Notes, notes...)
		return diags
	})
}

// RemoveFile removes a YAML file, of any release. Its comments go to this one's release file.
func (e *Editor) RemoveFile(file string) { e.removed = append(e.removed, file) }

// CanDropReleaseFile reports whether the release is a folder, whose own file has no comments to keep.
func (e *Editor) CanDropReleaseFile() bool {
	comments := yamlfile.KeepComments(nil, e.fsys, append([]string{e.origin.File}, e.removed...)...)
	return e.origin.Folder != "" && comments == nil
}

// ReplaceNoteFile puts a note in place of all that a note file holds.
func (e *Editor) ReplaceNoteFile(note *changelog.Note, file string) {
	note.File = file
	e.added = append(e.added, note)
}

// AppendNote puts a note at the end of the release file's own list.
func (e *Editor) AppendNote(note *changelog.Note) {
	note.File = ""
	e.added = append(e.added, note)
	e.Change(func(r *changelog.Release) {
		if note.ID == note.DefaultID() {
			note.ID = ""
		}
		r.Notes = append(r.Notes, note)
	})
}

// Change edits the release file, whose comments and layout stay. The function
// is called by Save, with the release as that file alone states it.
func (e *Editor) Change(change func(*changelog.Release)) {
	e.tryChange(func(r *changelog.Release) error {
		change(r)
		return nil
	})
}

// tryChange is Change for an edit that may fail, which Save then does too.
func (e *Editor) tryChange(change func(*changelog.Release) error) {
	e.changes = append(e.changes, change)
}

// absorb removes a YAML file, and has merge put its text in the release file.
func (e *Editor) absorb(file string, merge func(r *changelog.Release, text []byte) diag.List) {
	e.RemoveFile(file)
	e.tryChange(func(r *changelog.Release) error {
		text, err := read.Text(e.fsys, file)
		if err != nil {
			return err
		}
		return merge(r, text).Err()
	})
}

// Save adds the changes to a transaction. A file that would stay the same is not written.
func (e *Editor) Save(tx *project.Transaction) error {
	files, names := e.noteFiles()
	e.assignIDs(files)
	if err := e.saveReleaseFile(tx); err != nil {
		return err
	}
	if e.origin.Folder == "" && e.needsFolder() {
		tx.Move(e.origin.File, path.Join(e.Folder(), project.ReleaseFile))
	}
	for _, file := range e.removed {
		tx.Remove(file)
	}
	for _, m := range e.moves {
		tx.Move(m.from, m.to)
	}
	for _, name := range slices.Sorted(maps.Keys(e.copies)) {
		tx.Create(name, e.copies[name])
	}
	for _, name := range names {
		if e.newFiles[name] {
			tx.Create(name, encodeNotes(files[name]))
		} else {
			tx.Write(name, yamlfile.KeepComments(encodeNotes(files[name]), e.fsys, name))
		}
	}
	return nil
}

// noteFiles returns the added notes by file, and the files in the order of their first notes.
func (e *Editor) noteFiles() (files map[string][]*changelog.Note, names []string) {
	files = map[string][]*changelog.Note{}
	for _, note := range e.added {
		if note.File == "" {
			continue
		}
		if files[note.File] == nil {
			names = append(names, note.File)
		}
		files[note.File] = append(files[note.File], note)
	}
	return files, names
}

// assignIDs changes only the added notes, as the others have their ids already.
func (e *Editor) assignIDs(written map[string][]*changelog.Note) {
	staying := changelog.Filter(e.Release.Notes, func(n *changelog.Note) bool { return written[n.File] == nil })
	// One that replaces another takes that one's anchor.
	added := changelog.Filter(e.added, func(n *changelog.Note) bool { return n.Replaces == "" })
	changelog.AssignIDs(append(staying, added...))
}

func (e *Editor) saveReleaseFile(tx *project.Transaction) error {
	if len(e.changes)+len(e.removed) == 0 {
		return nil
	}
	name := e.origin.ReleaseFile()
	edited, err := yamlfile.EditRelease(e.fsys, name, func(r *changelog.Release) error {
		for _, change := range e.changes {
			if err := change(r); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	edited = yamlfile.KeepComments(edited, e.fsys, append([]string{name}, e.removed...)...)
	old, _ := fs.ReadFile(e.fsys, name) // a missing file is an empty one
	if !bytes.Equal(old, edited) {
		tx.Write(name, edited)
	}
	return nil
}

func encodeNotes(notes []*changelog.Note) []byte {
	documents := make([][]byte, len(notes))
	for i, note := range notes {
		documents[i] = yamlfile.EncodeNote(note)
	}
	return bytes.Join(documents, []byte("---\n"))
}
