package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"changesite/internal/diag"
	"changesite/internal/disk"
	"changesite/internal/garbage"
	"changesite/internal/parallel"
)

// stageDir holds new and changed files until all are complete.
const stageDir = ".changesite.new"

// A stage gathers what must change in a folder.
type stage struct {
	dir     *disk.Dir
	listed  map[string]bool // by the last Save
	present map[string]bool // the names at the folder's root, in lower case

	mu        sync.Mutex
	names     []string // of all files of the site
	changed   []string // of those in stageDir
	obstacles []string // of other people's files that are in the way
}

func newStage(dir *disk.Dir) (*stage, error) {
	listed, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(dir.FS(), ".")
	if err != nil {
		return nil, err
	}
	present := map[string]bool{}
	for _, e := range entries {
		present[strings.ToLower(e.Name())] = true
	}
	// A Save that was killed leaves its stage behind.
	if err := dir.RemoveAll(stageDir); err != nil {
		return nil, err
	}
	if err := dir.Mkdir(stageDir, 0o777); err != nil {
		return nil, err
	}
	return &stage{dir: dir, listed: listed, present: present}, nil
}

// fill renders a tree, and stages the files that the folder does not have already.
func (s *stage) fill(ctx context.Context, tree Tree) error {
	return parallel.Each(tree, func(bundle Bundle) error { return s.addBundle(ctx, bundle) })
}

// A bundleStage stages the files of one bundle, one after another.
type bundleStage struct {
	*stage
	buffer         *bytes.Buffer   // for the file that is being rendered
	checkedFolders map[string]bool // those known to be no obstacle
	stagedFolders  map[string]bool // those that stageDir has
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (s *stage) addBundle(ctx context.Context, bundle Bundle) error {
	files, err := bundle.Files()
	if err != nil {
		return err
	}
	b := &bundleStage{
		stage:          s,
		buffer:         buffers.Get().(*bytes.Buffer),
		checkedFolders: map[string]bool{".": true},
		stagedFolders:  map[string]bool{".": true},
	}
	defer buffers.Put(b.buffer)
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		garbage.CollectIfDue()
		if err := b.add(file); err != nil {
			return err
		}
	}
	return nil
}

func (b *bundleStage) add(file File) error {
	if obstacle := b.obstacle(file.Name); obstacle != "" {
		if obstacle != NoJekyll {
			b.record(&b.obstacles, obstacle)
		}
		return nil
	}
	b.record(&b.names, file.Name)
	open, err := b.content(file)
	if err != nil {
		return err
	}
	if b.listed[file.Name] && b.hasContent(file.Name, open) {
		return nil
	}
	b.record(&b.changed, file.Name)
	if err := b.write(file.Name, open); err != nil {
		return fmt.Errorf("writing %s: %w", filepath.Join(b.dir.Name(), file.Name), diag.Cause(err))
	}
	return nil
}

// record adds a name to one of the stage's lists.
func (s *stage) record(list *[]string, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*list = append(*list, name)
}

// An opener reads some content from its start, each time that it is called.
type opener func() (io.ReadCloser, error)

// content renders a file, unless it is copied. The result holds until the next call.
func (b *bundleStage) content(file File) (opener, error) {
	if file.Copy != nil {
		return func() (io.ReadCloser, error) { return file.Copy() }, nil
	}
	b.buffer.Reset()
	if err := file.Render(b.buffer); err != nil {
		return nil, err
	}
	data := b.buffer.Bytes()
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }, nil
}

// hasContent reports whether the folder's file already has the content.
func (s *stage) hasContent(name string, open opener) bool {
	old, err := s.dir.Open(name)
	if err != nil {
		return false
	}
	defer old.Close()
	content, err := open()
	if err != nil {
		return false
	}
	defer content.Close()
	return readAlike(old, content)
}

// write stages a file. For speed it bypasses the os.Root, which opens each folder
// of a path in turn. That is safe, as stageDir is new and holds no links.
func (b *bundleStage) write(name string, open opener) error {
	if err := b.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	r, err := open()
	if err != nil {
		return err
	}
	defer r.Close()
	w, err := os.OpenFile(b.staged(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|disk.QuickOpen, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return errors.Join(err, w.Close())
}

// makeFolder stages a folder and those above it, which other bundles may have made.
func (b *bundleStage) makeFolder(name string) error {
	if b.stagedFolders[name] {
		return nil
	}
	b.stagedFolders[name] = true
	if err := b.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	if err := os.Mkdir(b.staged(name), 0o777); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// staged returns where a file of the site waits.
func (s *stage) staged(name string) string {
	return filepath.Join(s.dir.Name(), stageDir, filepath.FromSlash(name))
}

// isNewTop reports whether the folder has nothing yet of the top folder that a file is in.
func (s *stage) isNewTop(name string) bool { return !s.present[strings.ToLower(topOf(name))] }

// stale returns the files of the last Save that the site no longer has.
func (s *stage) stale() []string {
	stale := maps.Clone(s.listed)
	for _, name := range s.names {
		delete(stale, name)
	}
	return slices.Collect(maps.Keys(stale))
}

// commit moves the staged files into place, a new top folder in one step.
func (s *stage) commit() error {
	var moves []string
	for _, name := range s.changed {
		if s.isNewTop(name) {
			name = topOf(name)
		}
		moves = append(moves, name)
	}
	slices.Sort(moves)
	return parallel.Each(slices.Compact(moves), s.moveIntoPlace)
}

func (s *stage) moveIntoPlace(name string) error {
	if folder := path.Dir(name); folder != "." {
		if err := s.dir.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	return s.dir.Rename(path.Join(stageDir, name), name)
}
