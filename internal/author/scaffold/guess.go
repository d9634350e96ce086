package scaffold

import (
	"cmp"
	"context"
	"os"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/forge"
	"changesite/internal/forge/git"
	"changesite/internal/project"
	"changesite/internal/read/foreign"
	"changesite/internal/read/manifest"
)

// guess returns the config that a folder's manifest and its repository's remote and tags suggest.
func guess(ctx context.Context, repo git.Repo) changelog.Config {
	tags, _ := repo.Tags(ctx) // outside a repository there are none
	remote := forge.FromRemote(repo.RemoteURL(ctx))
	product := manifest.Read(os.DirFS(project.RepositoryRoot(repo.Dir)), ".")
	if own := manifest.Read(os.DirFS(repo.Dir), "."); own.Name != "" {
		product = own
	}
	return changelog.Config{
		Title:       foreign.Title(product, remote, ""),
		Description: product.Description,
		Repository:  cmp.Or(remote, product.Repository),
		BaseURL:     PagesURL(remote),
		Tag:         changelog.InferTag(tags),
	}
}

// PagesURL returns where GitHub Pages serves a repository's site, unless that
// has a domain of its own. It returns nothing for other hosts.
func PagesURL(r changelog.Repository) string {
	if r.Host() != "https://github.com" {
		return ""
	}
	owner, name, _ := strings.Cut(r.Path(), "/")
	host := strings.ToLower(owner) + ".github.io"
	if strings.EqualFold(name, host) {
		return "https://" + host + "/"
	}
	return "https://" + host + "/" + name + "/"
}

// withSources returns the config that a discovered changelog suggests, and guessed for what that leaves open.
func withSources(guessed, discovered changelog.Config) changelog.Config {
	if len(project.Listed(&discovered)) == 0 {
		return guessed
	}
	// Its tag stays even if it is empty, as the repository's commonest pattern may be another product's.
	config := discovered
	config.Title = cmp.Or(config.Title, guessed.Title)
	config.Description = cmp.Or(config.Description, guessed.Description)
	config.Repository = cmp.Or(config.Repository, guessed.Repository)
	config.BaseURL = guessed.BaseURL
	return config
}
