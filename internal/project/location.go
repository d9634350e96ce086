package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"changesite/internal/changelog"
	"changesite/internal/disk"
	"changesite/internal/read/monorepo"
)

// notesDir is where a project lives in a repository that has other uses for its root.
const notesDir = "release-notes"

// A Location is the folder of a project, which need not exist yet.
type Location struct {
	Dir string

	start  string // where the search began
	upward bool
}

// Find looks for a config in a folder and in its release-notes/. With upward
// it also looks further up in the repository. Failing that, the project is in
// the folder itself.
func Find(start string, upward bool) Location {
	return Location{start: start, upward: upward}.FindAgain()
}

// FindAgain repeats the search that gave the location.
func (l Location) FindAgain() Location {
	l.Dir = l.start
	for _, dir := range l.searched() {
		if hasConfig(os.DirFS(dir)) {
			l.Dir = dir
			return l
		}
	}
	if l.upward && !l.HasReleases() {
		l.Dir = cmp.Or(enclosingMonorepo(l.start), l.start)
	}
	return l
}

// Absolute returns the same location by names that do not depend on the working folder.
func (l Location) Absolute() Location {
	here, _ := disk.Resolve(".") // without a working folder, the names stay as they are
	l.Dir = disk.Join(here, l.Dir)
	l.start = disk.Join(here, l.start)
	return l
}

// PossibleConfigs returns the files that the search looks for.
func (l Location) PossibleConfigs() (files []string) {
	for _, dir := range l.searched() {
		for _, name := range ConfigFiles {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

// searched returns the folders that a project is looked for in, in order.
func (l Location) searched() (dirs []string) {
	places := []string{l.start}
	if l.upward {
		places = upToRepository(l.start)
	}
	for _, place := range places {
		dirs = append(dirs, place, filepath.Join(place, notesDir))
	}
	return dirs
}

// upToRepository returns a folder, its parent and so on, up to the root of the
// repository. Outside of one it returns only the folder.
func upToRepository(start string) []string {
	here, err := filepath.Abs(start)
	if err != nil {
		return []string{start}
	}
	var places []string
	for dir := start; ; dir = filepath.Join(dir, "..") {
		places = append(places, dir)
		if disk.Exists(filepath.Join(dir, ".git")) {
			return places
		}
		if filepath.Dir(here) == here {
			return places[:1]
		}
		here = filepath.Dir(here)
	}
}

// RepositoryRoot returns the root of the git repository that a folder is in, or
// else the folder.
func RepositoryRoot(dir string) string {
	places := upToRepository(dir)
	return places[len(places)-1]
}

// Path returns where a file of the project is. An absolute name stays as it is.
func (l Location) Path(name string) string { return disk.Join(l.Dir, filepath.FromSlash(name)) }

// OpenRepository opens the repository that the project is in, and also returns
// its folder. Outside of one, it opens the folder where the search began.
func (l Location) OpenRepository() (Surroundings, string, error) {
	root, dir, err := l.openRepository()
	if err != nil {
		return Surroundings{}, "", err
	}
	return Surroundings{FS: disk.FS(root), Dir: dir}, root.Name(), nil
}

func (l Location) openRepository() (root *os.Root, dir string, err error) {
	if err := l.refuseLink(); err != nil {
		return nil, "", err
	}
	folder, top, err := l.resolve()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", fmt.Errorf("there is no folder %s", l.Dir)
	}
	if err != nil {
		return nil, "", err
	}
	dir, err = filepath.Rel(top, folder)
	if err != nil {
		return nil, "", err
	}
	root, err = os.OpenRoot(top)
	return root, filepath.ToSlash(dir), err
}

// Open opens the folder for reading, whether or not it is a project yet.
func (l Location) Open() (*os.Root, error) {
	if err := l.refuseLink(); err != nil {
		return nil, err
	}
	return os.OpenRoot(l.Dir)
}

// refuseLink keeps a link in a repository from moving the project out of it.
func (l Location) refuseLink() error {
	if l.Dir != l.start && disk.IsLink(l.Dir) {
		return fmt.Errorf("%s is a link, which could lead anywhere; name its target with -C", l.Dir)
	}
	return nil
}

// Config reads the config alone. A folder that has none gives the defaults.
func (l Location) Config() (changelog.Config, error) {
	root, err := l.Open()
	if err != nil {
		return changelog.Config{}, err
	}
	defer root.Close()
	config, diags := LoadConfig(root.FS())
	return config, diags.Err()
}

// resolve returns the project's folder and the root of its repository, with no links in them.
func (l Location) resolve() (folder, top string, err error) {
	folder, err = disk.Resolve(l.Dir)
	if err != nil {
		return "", "", err
	}
	start, err := disk.Resolve(l.start)
	if err != nil {
		return "", "", err
	}
	return folder, RepositoryRoot(start), nil
}

// Here returns the location without the search for a monorepo around it.
func (l Location) Here() Location {
	if !l.HasConfig() {
		l.Dir = l.start
	}
	return l
}

// enclosingMonorepo returns the folder above start that has start in one of its packages, or nothing.
func enclosingMonorepo(start string) string {
	places := upToRepository(start)
	within := "."
	for i, place := range places[1:] {
		below, _ := filepath.Abs(places[i]) // without a working folder there is only one place
		within = path.Join(filepath.Base(below), within)
		repository := monorepo.Open(os.DirFS(place), ".", nil)
		isTop := repository.IsDeclared() || place == places[len(places)-1]
		if isTop && repository.Holds(within) {
			return place
		}
	}
	return ""
}
