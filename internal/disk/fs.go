package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// FS returns the files below a root. Unlike that of root.FS, its Sub is a root
// of its own, which no link can leave.
func FS(root *os.Root) fs.FS { return rootFS{root.FS().(readFS), root} }

// readFS is all that the FS of an os.Root can do.
type readFS interface {
	fs.StatFS
	fs.ReadFileFS
	fs.ReadDirFS
	fs.ReadLinkFS
}

type rootFS struct {
	readFS
	root *os.Root
}

// QuickOpen is a flag for opening a regular file, to which it means nothing.
// Without it, package os spends four system calls on setting and clearing it.
const QuickOpen = syscall.O_NONBLOCK

func (f rootFS) Open(name string) (fs.File, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	file, err := f.root.OpenFile(local, os.O_RDONLY|QuickOpen, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (f rootFS) Sub(dir string) (fs.FS, error) {
	root, err := f.root.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return FS(root), nil
}

// CloseFS releases the folder of a file system from [FS] or its Sub. It leaves any other alone.
func CloseFS(fsys fs.FS) {
	if f, ok := fsys.(rootFS); ok {
		f.root.Close()
	}
}
