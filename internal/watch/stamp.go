package watch

import (
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"changesite/internal/disk"
	"changesite/internal/read"
)

// A stamp is the state of a path.
type stamp struct {
	info   fs.FileInfo // nil if there is nothing
	target string      // where a link leads
	// A second write within one step of the file system's clock leaves the time
	// as it was. So while a file is fresh, its contents are compared too.
	fresh bool
	sum   uint32
}

// clockStep is that of the coarsest file system, FAT.
const clockStep = 2 * time.Second

func takeStamp(path string) stamp {
	info := stat(path)
	if info == nil {
		return stamp{}
	}
	s := stamp{info: info, target: linkTarget(path, info), fresh: isFresh(info)}
	if s.fresh && info.Mode().IsRegular() {
		s.sum = checksum(path)
	}
	return s
}

func stat(path string) fs.FileInfo {
	info, err := os.Lstat(path)
	if err != nil {
		return nil
	}
	os.SameFile(info, info) // Windows looks a file's identity up when it is first compared
	return info
}

func isFresh(info fs.FileInfo) bool { return time.Since(info.ModTime()).Abs() < clockStep }

func linkTarget(path string, info fs.FileInfo) string {
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 { // a junction on Windows is irregular
		return ""
	}
	target, err := os.Readlink(path)
	if err != nil {
		return ""
	}
	return filepath.Clean(disk.Join(filepath.Dir(path), target))
}

// checksum reads only the start of a file: a larger one is not saved twice in a moment.
func checksum(path string) uint32 {
	const limit = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, _ = io.CopyN(sum, file, limit) // the build reports what cannot be read
	return sum.Sum32()
}

func (s *stamp) isFolder() bool { return s.info != nil && s.info.IsDir() }

// differs reports whether a path is no longer as it was. The names in a folder do not count.
func (s *stamp) differs(path string, now fs.FileInfo) bool {
	switch {
	case s.info == nil || now == nil:
		return s.info != nil || now != nil
	case s.info.Mode() != now.Mode() || !os.SameFile(s.info, now):
		return true
	case now.IsDir():
		return false
	case !now.Mode().IsRegular():
		return s.target != linkTarget(path, now)
	}
	return s.wasWritten(now) || s.fresh && s.sum != checksum(path)
}

func (s *stamp) wasWritten(now fs.FileInfo) bool {
	hasSameTimes := s.info.ModTime().Equal(now.ModTime()) && changeTime(s.info) == changeTime(now)
	return s.info.Size() != now.Size() || !hasSameTimes
}

// A listing is the names in a folder, with their types.
type listing map[string]fs.FileMode

func list(folder string) listing {
	entries, _ := os.ReadDir(folder) // the build reports what cannot be read
	names := make(listing, len(entries))
	for _, e := range entries {
		if e.IsDir() || !read.IsClutter(e.Name()) { // .changeset/ counts, an editor's swap file does not
			names[e.Name()] = e.Type()
		}
	}
	return names
}

// differences returns the paths that are in only one of two listings of a folder.
func (l listing) differences(folder string, now listing) (paths []string) {
	for name, mode := range now {
		if last, ok := l[name]; !ok || last != mode {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	for name := range l {
		if _, ok := now[name]; !ok {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}
