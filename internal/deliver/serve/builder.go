package serve

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"changesite/internal/checkout"
	"changesite/internal/project"
	"changesite/internal/watch"
	"changesite/site"
)

// A builder keeps a project open, and builds it through the watcher.
type builder struct {
	watcher *watch.Watcher
	opener  *checkout.Opener

	location    project.Location
	absolute    project.Location // the first one
	dir         string           // the project's folder, as the watcher names it
	site        *site.Builder    // nil until the project is opened, or opened again
	loader      *project.Loader
	usesSources bool
	githubErr   error
	// setupPaths decide where the project is, and what git says. A change to one opens the project again.
	setupPaths []string
	ignores    *ignoreWatch // nil if git is not asked
}

// next waits for changes that may alter the site.
func (b *builder) next(ctx context.Context) (watch.Changes, error) {
	for {
		changes, err := b.watcher.Next(ctx)
		if err != nil || b.ignores == nil || !slices.ContainsFunc(changes.Paths, b.ignores.dependsOn) {
			return changes, err
		}
		if b.ignores.hasChanged() {
			b.site = nil
			return changes, nil
		}
		changes.Paths = slices.DeleteFunc(changes.Paths, b.ignores.dependsOn)
		if len(changes.Paths) > 0 {
			return changes, nil
		}
	}
}

// outcome builds the site. It reads what has changed, which the first time is everything.
func (b *builder) outcome(ctx context.Context, changes watch.Changes) Outcome {
	built, err := b.build(ctx, changes)
	return Outcome{Site: built, Err: err, GitHubErr: b.githubErr, Location: b.location}
}

func (b *builder) build(ctx context.Context, changes watch.Changes) (*site.Site, error) {
	if b.mustOpen(changes) {
		if err := b.open(ctx); err != nil {
			return nil, err
		}
	}
	for _, path := range changes.Paths {
		if name, err := filepath.Rel(b.dir, path); err == nil {
			b.site.Changed(filepath.ToSlash(name))
		}
	}
	built, err := b.site.Build()
	if err != nil || built.Discovered != nil {
		return built, err
	}
	if err := b.location.Require(); err != nil {
		return nil, noProjectError{err}
	}
	return built, nil
}

// A noProjectError says that there is neither a project nor a changelog.
type noProjectError struct{ error }

func (b *builder) mustOpen(changes watch.Changes) bool {
	if b.site == nil || changes.Linked || slices.ContainsFunc(changes.Paths, b.isSetupPath) {
		return true
	}
	_, usesSources := b.loader.UsesSources()
	return usesSources != b.usesSources
}

func (b *builder) isSetupPath(path string) bool {
	return slices.ContainsFunc(b.setupPaths, func(setup string) bool { return watch.Overlap(path, setup) })
}

func (b *builder) open(ctx context.Context) error {
	b.watcher.Reset()
	b.site = nil
	b.setupPaths = nil
	b.ignores = nil
	if _, err := os.Getwd(); err != nil {
		b.location = b.absolute // a checkout has removed the working folder, and may make a new one
	}
	b.addSetupPaths(b.location.PossibleConfigs())
	b.location = b.location.FindAgain()

	surroundings, top, err := b.location.OpenRepository()
	if err != nil {
		return noProjectError{err}
	}
	surroundings.FS = b.watcher.FS(surroundings.FS, top)
	b.dir = filepath.Join(top, surroundings.Dir)
	b.loader = project.NewLoader(surroundings)
	_, b.usesSources = b.loader.UsesSources()
	if b.usesSources {
		b.addSetupPaths(checkout.GitFiles(ctx, top))
	}

	opened, err := b.opener.Open(ctx, b.location)
	if opened == nil {
		return err
	}
	b.githubErr = err
	opened.FS = surroundings.FS
	if opened.Git.Ignored != nil {
		b.ignores = newIgnoreWatch(b.watcher, top, checkout.IgnoreFiles(ctx, top), opened.Git.Ignored)
		opened.Git.Ignored = b.ignores.ignored
	}
	b.site = opened.Builder(site.Options{Drafts: true})
	return nil
}

func (b *builder) addSetupPaths(paths []string) {
	for _, path := range paths {
		path, _ = filepath.Abs(path) // without a working folder, opening fails too
		b.watcher.TrackTree(path)
		b.setupPaths = append(b.setupPaths, path)
	}
}
