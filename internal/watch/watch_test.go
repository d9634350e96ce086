package watch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"changesite/internal/disk"
)

// A folder is a watched one, with a few files.
type folder struct {
	*testing.T
	*Watcher
	dir string
}

func newFolder(t *testing.T, w *Watcher) folder {
	t.Cleanup(w.Close)
	dir, err := disk.Resolve(t.TempDir())
	f := folder{t, w, dir}
	f.must(err)
	f.write("notes/v1/a.yaml", "one")
	f.write("other/b.yaml", "two")
	return f
}

// withoutEvents returns a Watcher as it is on macOS, on Windows, or when the system refuses a watch.
func withoutEvents() *Watcher {
	w := New()
	w.Close()
	w.notifier = notifier{}
	return w
}

// eachWay runs a test with the system's events, and with polling alone.
func eachWay(t *testing.T, test func(folder)) {
	t.Parallel()
	for name, create := range map[string]func() *Watcher{"events": New, "polling": withoutEvents} {
		t.Run(name, func(t *testing.T) { test(newFolder(t, create())) })
	}
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o666))
}

// build reads all that is in notes/, and looks for a config.
func (f folder) build() {
	fsys := f.FS(os.DirFS(f.dir), f.dir)
	_, _ = fs.Stat(fsys, "deep/config.yaml")
	f.must(fs.WalkDir(fsys, "notes", func(name string, _ fs.DirEntry, err error) error {
		_, _ = fs.ReadFile(fsys, name) // it may be a folder
		return err
	}))
}

// expect waits for the next changes, and builds again.
func (f folder) expect(names ...string) Changes {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	defer cancel()
	changes, err := f.Next(ctx)
	f.must(err)
	var got []string
	for _, path := range changes.Paths {
		got = append(got, filepath.ToSlash(disk.Relative(f.dir, path)))
	}
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, names) {
		f.Fatalf("got %q, want %q", got, names)
	}
	f.build()
	return changes
}

func TestReportsOnlyWhatWasRead(t *testing.T) {
	eachWay(t, func(f folder) {
		f.build()
		f.write("other/b.yaml", "not read")
		f.write("notes/v1/.a.yaml.swp", "an editor's")
		f.write("notes/v1/a.yaml", "saved")
		if changes := f.expect("notes/v1/a.yaml"); !changes.Read || changes.Linked {
			f.Errorf("got %+v", changes)
		}
		f.write("notes/v1/new.yaml", "")
		if f.expect("notes/v1/new.yaml").Read {
			f.Error("a new name counts as read")
		}
		f.must(os.Remove(f.path("notes/v1/new.yaml")))
		f.expect("notes/v1/new.yaml")
		f.write("deep/config.yaml", "looked for")
		f.expect("deep")
	})
}

func TestFollowsARenamedFolder(t *testing.T) {
	eachWay(t, func(f folder) {
		f.write("notes/v1/files/c.txt", "old")
		f.build()
		f.must(os.Rename(f.path("notes/v1"), f.path("notes/v2")))
		for f.Tracks(f.path("notes/v1/files/c.txt")) || !f.Tracks(f.path("notes/v2")) {
			_, err := f.Next(f.Context())
			f.must(err)
			f.build()
		}
		f.write("notes/v2/files/c.txt", "newer")
		f.expect("notes/v2/files/c.txt")
	})
}

func TestFollowsLinks(t *testing.T) {
	eachWay(t, func(f folder) {
		if err := os.Symlink("../other/b.yaml", f.path("notes/link.yaml")); err != nil {
			f.Skip(err)
		}
		f.must(os.Symlink("loop", f.path("notes/loop")))
		f.build()
		f.write("other/b.yaml", "saved")
		if !f.expect("other/b.yaml").Linked {
			f.Error("the target of a link is not marked")
		}
		f.must(os.Rename(f.path("other"), f.path("gone")))
		if !f.expect("other").Linked {
			f.Error("the folder of a link's target is not marked")
		}
	})
}

func TestSeesASaveThatKeepsSizeAndTime(t *testing.T) {
	eachWay(t, func(f folder) {
		name := f.path("notes/v1/a.yaml")
		now := time.Now().Add(clockStep / 2)
		f.must(os.Chtimes(name, now, now))
		f.build()
		f.write("notes/v1/a.yaml", "eno")
		f.must(os.Chtimes(name, now, now))
		f.expect("notes/v1/a.yaml")
	})
}

func TestPollsALargeProjectInParts(t *testing.T) {
	f := newFolder(t, withoutEvents())
	for i := range 3 * pathsPerPoll {
		f.write(fmt.Sprintf("notes/v1/%d.yaml", i), "")
	}
	f.build()
	if suspects := f.poll(); len(suspects) > 0 || len(f.queue) != len(f.entries)-pathsPerPoll {
		t.Fatalf("an idle tick suspects %d paths, and leaves %d of %d", len(suspects), len(f.queue), len(f.entries))
	}
	f.write("notes/v1/7.yaml", "saved")
	f.expect("notes/v1/7.yaml")
	f.write("notes/v1/7.yaml", "saved again")
	if len(f.poll()) == 0 {
		t.Error("the file that is being edited waits for its turn")
	}
}

func TestSeesACopyThatKeepsSizeAndTime(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file has no change time")
	}
	eachWay(t, func(f folder) {
		longAgo := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
		f.must(os.Chtimes(f.path("notes/v1/a.yaml"), longAgo, longAgo))
		f.build()
		time.Sleep(20 * time.Millisecond) // a step of the file system's clock
		f.write("notes/v1/a.yaml", "two")
		f.must(os.Chtimes(f.path("notes/v1/a.yaml"), longAgo, longAgo))
		f.expect("notes/v1/a.yaml")
	})
}
