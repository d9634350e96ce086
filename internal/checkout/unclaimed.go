package checkout

import (
	"context"
	"fmt"

	"changesite/internal/changelog"
	"changesite/internal/disk"
	"changesite/internal/forge/git"
	"changesite/internal/project"
)

// CheckWritable refuses to make a folder a project in passing, by writing a first
// release there. That would hide its changelog, or publish another site's files.
func CheckWritable(ctx context.Context, location project.Location) error {
	if location.IsProject() || !disk.Exists(location.Dir) {
		return nil
	}
	const advice = "run 'changesite init' first"
	if folder := location.OthersFolder(); folder != "" {
		return fmt.Errorf("there is no %s, and %s/ seems to belong to something else; %s",
			project.ConfigFile, folder, advice)
	}
	found, err := Discover(ctx, location)
	if err != nil {
		return fmt.Errorf("there is no %s, but a changelog that cannot be read; %s", project.ConfigFile, advice)
	}
	if names := found.Found(); len(names) > 0 {
		return fmt.Errorf("there is no %s, so the site is made from %s; to keep that and add to it, %s",
			project.ConfigFile, changelog.JoinNames(names, "and"), advice)
	}
	return nil
}

// Discover returns the config that the changelogs beside a new project suggest. Its folder must exist.
func Discover(ctx context.Context, location project.Location) (*project.Project, error) {
	surroundings, top, err := location.OpenRepository()
	if err != nil {
		return nil, err
	}
	surroundings.Git = AskGit(ctx, git.Repo{Dir: top})
	return surroundings.Discover()
}
