package scaffold

import (
	"context"
	"io/fs"

	"changesite/internal/changelog"
	"changesite/internal/checkout"
	"changesite/internal/forge/git"
	"changesite/internal/project"
)

// A Plan is what init writes, and what it has to tell.
type Plan struct {
	project.Transaction
	// IsNew is set if the project has no releases of its own yet.
	IsNew bool
	// Sources are the changelogs and packages that a new config lists.
	Sources []string
	// Skipped names, with the reasons, the changelogs that it leaves out.
	Skipped []string
	// Unreadable says why it lists none. The project starts all the same.
	Unreadable error
}

// A Publisher adds to a project what it takes to publish the site.
type Publisher interface {
	// BaseURL returns the site's URL, given the one that was guessed.
	BaseURL(guessed string) string
	AddWorkflow(*project.Transaction) error
}

// NewPlan decides what the project at a location, whose files are fsys, lacks. The publisher may be nil.
func NewPlan(ctx context.Context, location project.Location, fsys fs.FS, publisher Publisher) (*Plan, error) {
	p := &Plan{IsNew: !location.HasReleases()}
	config := guess(ctx, git.Repo{Dir: location.Dir})
	if !location.IsProject() {
		config = withSources(config, p.discover(ctx, location))
	}
	p.Sources = project.Listed(&config)
	if publisher != nil {
		config.BaseURL = publisher.BaseURL(config.BaseURL)
	}
	err := Start(&p.Transaction, fsys, config)
	if err == nil && publisher != nil {
		err = publisher.AddWorkflow(&p.Transaction)
	}
	return p, err
}

func (p *Plan) discover(ctx context.Context, location project.Location) changelog.Config {
	found, err := checkout.Discover(ctx, location)
	if err != nil {
		p.Unreadable = err
		return changelog.Config{}
	}
	p.Skipped = found.Skipped
	return found.Config
}
