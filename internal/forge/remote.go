package forge

import (
	"strings"

	"changesite/internal/changelog"
)

// ParseRemote returns the repository that the URL of a git remote stands for, or nothing for a folder.
// Its host may be known only on the user's network, or only to SSH.
func ParseRemote(url string) changelog.Repository {
	repository, err := changelog.ParseRepository(url)
	if err != nil || isFolder(url) {
		return ""
	}
	return ByHost(repository).Home()
}

// FromRemote is like [ParseRemote], for a repository that a site will link to. It returns nothing for a
// host with no dot, as that is most often a nickname from the user's SSH settings.
func FromRemote(url string) changelog.Repository {
	repository := ParseRemote(url)
	if !strings.Contains(repository.Host(), ".") {
		return ""
	}
	return repository
}

// isFolder follows git, for which a remote names a host only if it has a colon before its first slash.
func isFolder(url string) bool {
	host, _, hasColon := strings.Cut(url, ":")
	return !hasColon || strings.Contains(host, "/")
}
