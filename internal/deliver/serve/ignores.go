package serve

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"changesite/internal/watch"
)

// An ignoreWatch follows what git says about which files it ignores. The files behind
// that change often, the index with every commit, so it compares git's answers.
type ignoreWatch struct {
	watcher *watch.Watcher
	top     string // the repository's folder
	ask     func(names []string) (ignored []string, err error)

	mu      sync.Mutex
	files   map[string]bool // the paths that the answers come from
	answers map[string]bool // by name
}

// newIgnoreWatch takes the files that bear on every answer.
func newIgnoreWatch(
	watcher *watch.Watcher, top string, files []string, ask func([]string) ([]string, error),
) *ignoreWatch {
	w := &ignoreWatch{watcher: watcher, top: top, ask: ask, files: map[string]bool{}, answers: map[string]bool{}}
	for _, file := range files {
		w.files[file] = true
	}
	return w
}

// ignored asks git, and remembers the answer.
func (w *ignoreWatch) ignored(names []string) ([]string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, name := range names {
		w.answers[name] = false
		folder := w.top
		for part := range strings.SplitSeq(name, "/") {
			w.files[filepath.Join(folder, ".gitignore")] = true
			folder = filepath.Join(folder, part)
		}
	}
	for file := range w.files {
		w.watcher.Track(file)
	}
	ignored, err := w.ask(names)
	for _, name := range ignored {
		w.answers[name] = true
	}
	return ignored, err
}

// dependsOn reports whether a path is one that the answers come from.
func (w *ignoreWatch) dependsOn(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.files[path]
}

// hasChanged asks every question again.
func (w *ignoreWatch) hasChanged() bool {
	before := w.snapshot()
	_, err := w.ignored(slices.Collect(maps.Keys(before)))
	return err != nil || !maps.Equal(before, w.snapshot())
}

func (w *ignoreWatch) snapshot() map[string]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.answers)
}
