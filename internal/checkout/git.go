package checkout

import (
	"context"
	"path/filepath"
	"strings"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/disk"
	"changesite/internal/forge"
	"changesite/internal/forge/git"
	"changesite/internal/project"
	"changesite/internal/read/foreign"
)

// AskGit returns what a repository says about the files in repo.Dir. Outside a repository, that is nothing.
func AskGit(ctx context.Context, repo git.Repo) project.Git {
	shallow, err := repo.IsShallow(ctx)
	if err != nil {
		return project.Git{}
	}
	answer := project.Git{
		Shallow: shallow,
		History: history{ctx, repo},
		Ignored: func(names []string) ([]string, error) { return repo.Ignored(ctx, names) },
	}
	var asking sync.WaitGroup
	asking.Go(func() { answer.Remote = forge.FromRemote(repo.RemoteURL(ctx)) })
	answer.Tags = datedTags(ctx, repo)
	asking.Wait()
	return answer
}

// GitFiles returns the files and folders that AskGit's tags and remote come from, whether or not they exist.
func GitFiles(ctx context.Context, top string) []string {
	// A worktree shares its tags with the main one.
	gitDir, err := git.Repo{Dir: top}.Run(ctx, "rev-parse", "--git-common-dir")
	if err != nil {
		gitDir = ".git" // it may yet be made
	}
	var files []string
	for _, name := range []string{"refs/tags", "packed-refs", "reftable/tables.list", "shallow", "config"} {
		files = append(files, filepath.Join(disk.Join(top, strings.TrimSpace(gitDir)), name))
	}
	return files
}

// IgnoreFiles returns those of git's own files that decide, with each .gitignore, what it ignores.
func IgnoreFiles(ctx context.Context, top string) (files []string) {
	out, _ := git.Repo{Dir: top}.Run(ctx, "rev-parse", "--git-path", "index", "--git-path", "info/exclude")
	for line := range strings.Lines(out) { // outside a repository there is none
		files = append(files, filepath.Clean(disk.Join(top, strings.TrimSpace(line))))
	}
	return files
}

func datedTags(ctx context.Context, repo git.Repo) []foreign.Tag {
	out, err := repo.Run(ctx, "for-each-ref", "--format=%(refname:strip=2) %(creatordate:short)", "refs/tags")
	if err != nil {
		return nil // it is no repository
	}
	var tags []foreign.Tag
	for line := range strings.Lines(out) {
		name, date, _ := strings.Cut(strings.TrimSpace(line), " ")
		tags = append(tags, foreign.Tag{Name: name, Date: changelog.Date(date)})
	}
	return tags
}

// history is a foreign.History that runs git. It holds a context, as readers pass none.
type history struct {
	ctx  context.Context
	repo git.Repo
}

func (h history) FilesAt(tag string, folders []string) ([]string, error) {
	args := append([]string{"ls-tree", "-r", "-z", "--name-only", "refs/tags/" + tag, "--"}, folders...)
	out, err := h.repo.Run(h.ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func (h history) TagsIn(tag string) ([]string, error) {
	out, err := h.repo.Run(h.ctx, "for-each-ref", "--format=%(refname:strip=2)", "--merged=refs/tags/"+tag, "refs/tags")
	return strings.Fields(out), err
}
