// Package collect turns a range of git history into release notes.
//
// [Gather] works in these steps, each in a file of its own:
//
//   - range.go fills in the ends of the range, and the release that it makes.
//   - split.go groups the commits into changes. A change is a pull request with
//     its commits, or a commit that has none.
//   - component.go keeps, in a monorepo, those that touch the component.
//   - github.go adds what GitHub knows, if it may be asked.
//   - reverts.go marks what cancels out, and backports.go traces each backport
//     to its originals.
//   - text.go chooses the texts of a change's notes, and keys.go adds their keys.
//   - kept.go finds the project's notes of a backport's originals, and edited.go
//     puts them in place of those texts.
//   - outcome.go leaves out the notes that the project has, and adds the others.
//   - stale.go names the project's notes of changes that were reverted.
//   - rewritten.go recognizes a note whose commit was rebased, amended or squashed.
//   - unreleased.go moves the notes that were collected before the release had its tag,
//     releasefile.go the summary and the advisories, and attachments.go the files/.
//
// Every commit ends up in one [Entry], whose [Outcome] says why it did or did
// not give a note.
//
// Gather writes nothing. The transaction of its [Plan] adds and moves files, and never
// changes what a note says. So collecting a range again adds only what is new.
package collect

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"changesite/internal/author"
	"changesite/internal/changelog"
	"changesite/internal/forge"
	"changesite/internal/forge/git"
	"changesite/internal/forge/github"
	"changesite/internal/project"
	"changesite/internal/read/message"
)

// A Request says what to collect, and for which project.
type Request struct {
	Project *project.Project // loaded AsWritten
	Dir     string           // the project's folder
	RepoDir string           // a folder of the git repository; empty for Dir

	From, To string            // as the user names them; either may be empty
	Release  changelog.Version // zero for To's version, or else the unreleased notes
	Titles   bool              // a change with no note gets its title
	Offline  bool              // GitHub is not asked, even if the environment has a token

	// Logf reports the defaults that were taken, and whatever deserves a look.
	Logf func(format string, args ...any)
	// Progress, if set, is called while GitHub is being asked.
	Progress func(done, total int)
	// Waiting, if set, is called before each pause that GitHub asks for.
	Waiting func(pause time.Duration, reason error)
}

// A collector holds the state of one call of Gather.
type collector struct {
	Request
	git        git.Repo
	prefix     string               // the project's folder within its own repository, as git.Repo.Prefix has it
	repository changelog.Repository // empty if neither the config nor a remote names it
	links      forge.Links
	github     *github.Client // nil to work from git alone
	labels     message.LabelMap
	taxonomy   *changelog.Taxonomy

	tags            tagSet
	revs            revisionRange
	checkedOut      bool            // see isCheckedOut
	elsewhere       map[string]bool // the range's commits that HEAD lacks
	tookReleaseFile bool            // the unreleased one goes to the release
	editor          *author.Editor
	plan            Plan
	newNotes        map[string][]*changelog.Note // by the stem of their file
	unlistedKinds   []string                     // left out, as the config lists only others
}

func newCollector(request Request) *collector {
	config := &request.Project.Config
	return &collector{
		Request:  request,
		git:      git.Repo{Dir: cmp.Or(request.RepoDir, request.Dir)},
		labels:   message.NewLabelMap(config.Labels),
		taxonomy: changelog.NewTaxonomy(config),
		newNotes: map[string][]*changelog.Note{},
	}
}

// Gather reads the range, and returns what collecting it would write.
func Gather(ctx context.Context, request Request) (*Plan, error) {
	c := newCollector(request)
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	if err := c.resolveRange(ctx); err != nil {
		return nil, err
	}
	changes, err := c.readChanges(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.makePlan(ctx, changes); err != nil {
		return nil, err
	}
	if len(c.unlistedKinds) > 0 {
		c.Logf(`Left out the kinds that %s does not list: %s. List them under "kinds", or map them under "labels".`,
			c.Project.ConfigFile, strings.Join(c.unlistedKinds, ", "))
	}
	// Some of git's answers read as "no" when it is interrupted.
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &c.plan, nil
}

// connect finds out which repository the project has, and whether to ask GitHub about it.
func (c *collector) connect(ctx context.Context) error {
	if info, err := os.Stat(c.git.Dir); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", c.git.Dir)
	}
	c.prefix = git.Repo{Dir: c.Dir}.Prefix(ctx)
	c.repository = cmp.Or(c.Project.Config.Repository, forge.ParseRemote(c.git.RemoteURL(ctx)))
	c.links = forge.New(c.repository, c.Project.Config.Forge)
	if c.Offline {
		return nil
	}
	return c.connectGitHub()
}

// readChanges returns the changes of the range, with all that is known of them.
func (c *collector) readChanges(ctx context.Context) ([]*change, error) {
	log, err := c.git.Range(ctx, c.revs.fromHash, c.revs.toHash)
	if err != nil {
		return nil, err
	}
	isReversed := len(log) == 0 && c.From != "" && c.revs.fromHash != c.revs.toHash
	if isReversed {
		return nil, fmt.Errorf("%[1]s comes after %[2]s; write the older one first, as in %[2]s..%[1]s",
			c.revs.from, c.revs.to)
	}
	if err := c.warnOfSkippedTags(ctx, log); err != nil {
		return nil, err
	}

	changes, err := c.ownChanges(ctx, splitChanges(log, c.links))
	if err != nil {
		return nil, err
	}
	if err := c.addGitHubData(ctx, changes); err != nil {
		return nil, err
	}
	changes = joinRebased(changes)
	markReverts(changes, c.commitExists(ctx))
	if err := c.traceBackports(ctx, changes); err != nil {
		return nil, err
	}
	return changes, nil
}

// commitExists returns a test for whether the repository has a commit.
func (c *collector) commitExists(ctx context.Context) func(hash string) bool {
	return func(hash string) bool { return c.git.Resolve(ctx, hash) != "" }
}

// all reports whether f holds for each item. It is false if there are none.
func all[T any](items []T, f func(T) bool) bool {
	for _, item := range items {
		if !f(item) {
			return false
		}
	}
	return len(items) > 0
}
