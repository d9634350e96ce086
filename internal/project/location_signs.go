package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/disk"
	"changesite/internal/read"
	"changesite/internal/read/foreign"
	"changesite/internal/read/yamlfile"
)

// This file tells a project's folder from one that belongs to something else.

func hasConfig(fsys fs.FS) bool {
	return slices.ContainsFunc(ConfigFiles, func(name string) bool { return read.Exists(fsys, name) })
}

func hasReleases(fsys fs.FS) bool {
	entries, _ := fs.ReadDir(fsys, ContentDir) // then it has none
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isRelease(fsys, entry) })
}

func isRelease(fsys fs.FS, entry fs.DirEntry) bool {
	name := ContentDir + "/" + entry.Name()
	version, err := versionOfName(entry.Name())
	switch {
	case isYAMLFile(entry):
		return err == nil || statesVersion(fsys, name)
	case entry.Type().IsRegular():
		return false
	case err != nil:
		return statesVersion(fsys, name+"/"+ReleaseFile)
	}
	children, err := fs.ReadDir(fsys, name)
	hasOwnFiles := slices.ContainsFunc(children, func(child fs.DirEntry) bool {
		return isYAMLFile(child) || child.Name() == FilesDir
	})
	return hasOwnFiles || err == nil && version == changelog.Unreleased
}

func isYAMLFile(entry fs.DirEntry) bool {
	_, isYAML := YAMLStem(entry.Name())
	return isYAML
}

// statesVersion reports whether a file is a sound release file with a version of its own.
func statesVersion(fsys fs.FS, name string) bool {
	data, err := read.Text(fsys, name)
	if err != nil {
		return false
	}
	release, diags := yamlfile.DecodeRelease(name, data)
	return diags.Err() == nil && !release.Version.IsZero()
}

// isOtherSite reports whether a folder has the config of a generator that claims public/ or content/, even while empty.
func isOtherSite(fsys fs.FS) bool {
	patterns := []string{"hugo.toml", "hugo.y*ml", "hugo.json", "_config.y*ml", "next.config.*", "vite.config.*"}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		names, _ := fs.Glob(fsys, pattern) // the patterns are valid
		return len(names) > 0
	})
}

// HasConfig reports whether the folder has a config file.
func (l Location) HasConfig() bool { return hasConfig(os.DirFS(l.Dir)) }

// HasReleases reports whether content/ holds releases, as opposed to another tool's files.
func (l Location) HasReleases() bool { return hasReleases(os.DirFS(l.Dir)) }

// IsProject reports whether the folder has a config or releases, and not at most a changelog.
func (l Location) IsProject() bool { return l.HasConfig() || l.HasReleases() }

// ForNew returns the location for a command that starts a project. That is
// release-notes/ if the names that a project needs belong to something else.
// holdsOthers reports whether a folder has files that no build of ours wrote.
func (l Location) ForNew(holdsOthers func(folder string) bool) Location {
	if l.IsProject() {
		return l
	}
	isTaken := func(name string) bool { return holdsOthers(l.Path(name)) }
	folders := []string{ContentDir, LayoutsDir, AssetsDir, PublicDir}
	if slices.ContainsFunc(folders, isTaken) || isOtherSite(os.DirFS(l.Dir)) {
		l.Dir = l.Path(notesDir)
	}
	return l
}

// OthersFolder returns a folder that belongs to something else, and that would
// count as the project's once there is a release. It returns nothing if there is none.
func (l Location) OthersFolder() string {
	for _, name := range []string{ContentDir, LayoutsDir, AssetsDir} {
		entries, _ := os.ReadDir(l.Path(name)) // then it holds nothing
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !IsSkipped(entry.Name()) }) {
			return name
		}
	}
	return ""
}

// Require returns an error unless there is a project of changesite's own.
func (l Location) Require() error {
	if l.HasConfig() || disk.Exists(l.Path(ContentDir)) {
		return nil
	}
	if _, err := os.Stat(l.Dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", l.Dir)
	}
	const advice = "start with 'changesite init'"
	if len(foreign.Candidates(os.DirFS(l.Dir))) == 0 {
		return fmt.Errorf("there is no %s, %s/ or changelog here; write a CHANGELOG.md, or %s",
			ConfigFile, ContentDir, advice)
	}
	return fmt.Errorf("there is no %s or %s/ here; %s", ConfigFile, ContentDir, advice)
}
