package author

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"

	"changesite/internal/project"
	"changesite/internal/read"
)

// This file brings another release's attachments over. Each is named from its release's folder: "files/plan.pdf".

// CopyAttachment copies a file, unless the release has it already. A different one is never replaced.
func (e *Editor) CopyAttachment(from project.Origin, file string) error {
	source := path.Join(from.Folder, file)
	if e.isLinkedFile() {
		return fmt.Errorf("%s is a link to one file, and cannot take %s; make it a folder", e.origin.File, source)
	}
	data, err := fs.ReadFile(e.fsys, source)
	if err != nil {
		return err
	}
	name := path.Join(e.Folder(), file)
	existing, isTaken := e.copies[name]
	if !isTaken {
		existing, err = fs.ReadFile(e.fsys, name)
		isTaken = err == nil
	}
	switch {
	case !isTaken:
		e.copies[name] = data
	case !bytes.Equal(existing, data):
		return fmt.Errorf("%s would replace another %s; rename one of them", source, name)
	}
	return nil
}

// MoveAttachment takes over a file. It reports false, and does nothing, if this release has no place for it.
func (e *Editor) MoveAttachment(from project.Origin, file string) bool {
	to := path.Join(e.Folder(), file)
	_, isCopied := e.copies[to]
	if e.isLinkedFile() || isCopied || read.Exists(e.fsys, to) {
		return false
	}
	e.moves = append(e.moves, move{path.Join(from.Folder, file), to})
	return true
}
