package project

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/disk"
)

// This file decides which paths a command may write to.

// An Ignorer knows which files git ignores. Names start at the project's folder.
type Ignorer interface {
	Ignored(ctx context.Context, names []string) ([]string, error)
}

// Confine returns where a file or folder that the config names really is. It
// need not exist yet. A config may come from a stranger, so with links resolved
// it must lie inside the repository, outside .git, and not be ignored by git.
func (l Location) Confine(ctx context.Context, git Ignorer, name string) (string, error) {
	target, err := l.confine(ctx, git, name)
	if err != nil {
		return "", fmt.Errorf("cannot use %s: %w", name, diag.Cause(err))
	}
	return target, nil
}

func (l Location) confine(ctx context.Context, git Ignorer, name string) (string, error) {
	folder, top, err := l.resolve()
	if err != nil {
		return "", err
	}
	target, err := disk.ResolveExisting(filepath.Join(folder, filepath.FromSlash(name)))
	if err != nil {
		return "", errors.New("it is a link that leads nowhere")
	}
	if !isAmongFilesOf(top, target) {
		return "", errNotAmongFiles
	}
	if !disk.Exists(filepath.Join(top, ".git")) {
		return target, nil
	}
	fromFolder, err := filepath.Rel(folder, target)
	if err != nil {
		return "", err
	}
	ignored, err := git.Ignored(ctx, []string{filepath.ToSlash(fromFolder)})
	if len(ignored) > 0 {
		return "", errors.New("git ignores it, so it may be private; name a file that is committed")
	}
	return target, err
}

// isAmongFilesOf reports whether a path lies in a repository, and outside .git. Neither has links in it.
func isAmongFilesOf(repository, name string) bool {
	within, err := filepath.Rel(repository, name)
	return err == nil && filepath.IsLocal(within) && !isInGit(filepath.ToSlash(within))
}

// ErrAmongSources refuses a folder where a built site would mix with the project's own files.
var ErrAmongSources = errors.New("would put the site among its own sources; choose another folder")

// DefaultOutput returns the folder that a site is built in, unless the user names another. Where there is
// only a changelog, that folder may be another tool's. For holdsOthers, see [Location.ForNew].
func (l Location) DefaultOutput(holdsOthers func(folder string) bool) (string, error) {
	out := l.Path(PublicDir)
	switch {
	case disk.IsLink(out):
		return "", fmt.Errorf("%s is a link, which could lead anywhere; remove it, or name its target with --out", out)
	case !l.IsProject() && holdsOthers(out):
		return "", fmt.Errorf("%s holds files that changesite did not write; name another folder with --out", out)
	}
	return out, nil
}

// CheckOutput returns ErrAmongSources if a site must not be built in a folder.
func (l Location) CheckOutput(out string) error {
	within, _ := disk.Within(l.Dir, out) // a folder that there is no way to lies outside
	top, _, _ := strings.Cut(filepath.ToSlash(within), "/")
	if slices.Contains([]string{".", ContentDir, LayoutsDir, AssetsDir}, top) {
		return ErrAmongSources
	}
	return nil
}
