package git

import (
	"context"
	"strings"
)

// Resolve returns the hash of the commit that a tag, a branch or another
// revision names. It returns "" if there is no such commit.
func (r Repo) Resolve(ctx context.Context, revision string) string {
	hash, err := r.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil || strings.HasPrefix(hash, "^") { // git accepts "^main", which excludes a commit
		return ""
	}
	return hash
}

// Tags returns the names of all tags.
func (r Repo) Tags(ctx context.Context) ([]string, error) {
	out, err := r.Run(ctx, "for-each-ref", "--format=%(refname:strip=2)", "refs/tags")
	return strings.Fields(out), err
}

// TaggedCommits returns the hash that each tag points to, by its name.
func (r Repo) TaggedCommits(ctx context.Context) (map[string]string, error) {
	out, err := r.Run(ctx, "for-each-ref", "--format=%(refname:strip=2) %(objectname) %(*objectname)", "refs/tags")
	hashes := map[string]string{}
	for line := range strings.Lines(out) {
		fields := strings.Fields(line) // only an annotated tag has the third
		hashes[fields[0]] = fields[len(fields)-1]
	}
	return hashes, err
}

// TagDay returns the day of a tag, or of its commit if it has no date of its
// own. The day is written as 2006-01-02, in the time zone of whoever made it.
func (r Repo) TagDay(ctx context.Context, tag string) (string, error) {
	return r.Run(ctx, "for-each-ref", "--format=%(creatordate:short)", "refs/tags/"+tag)
}

// Contains reports whether ancestor is in the history of tip. A commit is in its own.
func (r Repo) Contains(ctx context.Context, tip, ancestor string) bool {
	_, err := r.Run(ctx, "merge-base", "--is-ancestor", "--end-of-options", ancestor, tip)
	return err == nil
}

// MergeBase returns the hash of the best common ancestor of two revisions.
// It fails if they have none.
func (r Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	return r.Run(ctx, "merge-base", "--end-of-options", a, b)
}
