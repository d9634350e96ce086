package author

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/disk"
	"changesite/internal/parallel"
	"changesite/internal/read/checksum"
)

// Files are those that a user named for hash or verify.
type Files struct {
	// SkippedFolders are the names that turned out to be folders.
	SkippedFolders []string

	files []*localFile
}

type localFile struct {
	path     string
	mode     os.FileMode
	download changelog.Download // named as the user did
	err      error
}

// FindFiles looks up names and patterns, which start at dir unless they are absolute.
func FindFiles(dir string, names []string) (*Files, diag.List) {
	found := new(Files)
	var diags diag.List
	lookUp := func(name string) *localFile { return statFile(dir, name) }
	for _, file := range parallel.Map(ExpandPatterns(dir, names), lookUp) {
		name := file.download.Name
		switch {
		case file.err != nil:
			diags.Errorf(diag.Pos{}, "cannot read %s: %v", name, diag.Cause(file.err))
		case file.mode.IsDir():
			found.SkippedFolders = append(found.SkippedFolders, name)
		case !file.mode.IsRegular():
			diags.Errorf(diag.Pos{}, "cannot read %s: it is not a regular file", name)
		default:
			found.files = append(found.files, file)
		}
	}
	if found.files == nil && diags == nil {
		diags.Errorf(diag.Pos{}, "there are only folders; name the files in them, as in dist/*")
	}
	return found, diags
}

func statFile(dir, name string) *localFile {
	file := &localFile{path: disk.Join(dir, name), download: changelog.Download{Name: name}}
	info, err := os.Stat(file.path)
	if err != nil {
		file.err = err
		return file
	}
	file.mode = info.Mode()
	file.download.Size = info.Size()
	return file
}

// patternEscaper uses no backslash, which is a separator on Windows.
var patternEscaper = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

// ExpandPatterns fills in the patterns that the shell has not: on Windows, and under -C.
func ExpandPatterns(dir string, patterns []string) (names []string) {
	for _, pattern := range patterns {
		var matches []string
		if strings.ContainsAny(pattern, "*?[") && !disk.Exists(disk.Join(dir, pattern)) {
			matches, _ = filepath.Glob(disk.Join(patternEscaper.Replace(dir), pattern)) // a bad one is a missing file
		}
		if !isDotfile(pattern) { // as in a shell, * passes over dotfiles
			matches = slices.DeleteFunc(matches, isDotfile)
		}
		if len(matches) == 0 {
			names = append(names, pattern)
		}
		for _, match := range matches {
			names = append(names, disk.Relative(dir, match))
		}
	}
	return names
}

func isDotfile(name string) bool { return strings.HasPrefix(filepath.Base(name), ".") }

// Measure hashes the files on all processors, by each algorithm that the catalog
// could compare, and returns those that could be read. It calls progress, from
// any goroutine, with the kilobytes done so far and in all.
func (f *Files) Measure(
	ctx context.Context, catalog *Catalog, progress func(done, total int),
) (measured []changelog.Download, diags diag.List) {
	var total int64
	for _, file := range f.files {
		total += file.download.Size
	}
	var done atomic.Int64
	advance := func(bytes int) { progress(int(done.Add(int64(bytes))>>10), int(total>>10)) }

	// The largest go first, so that none is left to run alone at the end.
	bySize := slices.SortedFunc(slices.Values(f.files), func(a, b *localFile) int {
		return cmp.Compare(b.download.Size, a.download.Size)
	})
	parallel.Map(bySize, func(file *localFile) error {
		file.err = file.measure(ctx, catalog.algorithms(file.download.Name), advance)
		return file.err
	})

	for _, file := range f.files {
		if file.err != nil {
			diags.Errorf(diag.Pos{}, "cannot read %s: %v", file.download.Name, diag.Cause(file.err))
		} else {
			measured = append(measured, file.download)
		}
	}
	return measured, diags
}

func (f *localFile) measure(ctx context.Context, algorithms []string, advance func(bytes int)) error {
	file, err := os.OpenFile(f.path, os.O_RDONLY|disk.QuickOpen, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	f.download, err = checksum.Measure(watchedReader{ctx, file, advance}, f.download, algorithms...)
	return err
}

// A watchedReader tells how much was read, and stops when its context ends.
type watchedReader struct {
	ctx     context.Context
	reader  io.Reader
	advance func(bytes int)
}

func (w watchedReader) Read(p []byte) (int, error) {
	n, err := w.reader.Read(p)
	w.advance(n)
	return n, cmp.Or(err, w.ctx.Err())
}
