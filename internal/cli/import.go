package cli

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"changesite/internal/author/importer"
	"changesite/internal/changelog"
	"changesite/internal/disk"
	"changesite/internal/forge/github"
	"changesite/internal/project"
	"changesite/internal/read/foreign"
)

type importOptions struct {
	format  *choice
	release string
	force   bool
	dryRun  bool
}

func (a *app) importCommand() *cobra.Command {
	var o importOptions
	cmd := &cobra.Command{
		Use:   "import FILE | FOLDER | github.com/OWNER/REPO",
		Short: "Turn an existing changelog into release files",
		Long: `Turn an existing changelog into release files, and write a config if there is none.

The format is detected. Whatever is left out is reported with its line. A published
release that the project has already stays as it is, unless --force is given.
Drafts and unreleased notes follow the changelog. Your own notes always stay.
One of the config's sources is copied as the site shows it, and is then a source no more.`,
		Example: `  changesite import CHANGELOG.md
  changesite import .
  changesite import github.com/OWNER/REPO
  changesite import announcement.txt --release v1.4.0`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.runImport(cmd.Context(), args[0], o) },
	}
	o.format = choiceFlag(cmd, "format", "the files' format", append([]string{""}, foreign.Formats()...)...)
	cmd.Flags().StringVar(&o.release, "release", "", "the `version` of notes that name none")
	cmd.Flags().BoolVar(&o.force, "force", false, "let the changelog win where a release differs")
	cmd.Flags().BoolVarP(&o.dryRun, "dry-run", "n", false, "list what would change, and write nothing")
	return cmd
}

func (a *app) runImport(ctx context.Context, name string, o importOptions) error {
	a.found = a.location().Here()
	config, listed, err := a.listedSources(ctx, name)
	if err != nil {
		return err
	}
	if listed != nil {
		return a.importSources(ctx, listed, o)
	}
	options := foreign.Options{
		Format: o.format.value, Repository: config.Repository, Forge: config.Forge, Tag: config.Tag,
	}
	if o.release != "" {
		version, err := changelog.ParseVersion(o.release)
		if err != nil {
			return usagef("--release: %v", err)
		}
		options.Release = version
	}
	imported, err := a.readImport(ctx, name, options)
	if err != nil {
		return err
	}
	isNew := !a.location().IsProject()
	plan, err := a.applyImport(ctx, imported, o)
	if err != nil {
		return err
	}
	a.describeImport(plan, o.dryRun)
	if o.dryRun {
		return a.output([]byte(plan.String()))
	}
	if left := importer.LeftOut(a.path("."), a.path(name)); isNew && left != "" {
		a.printf(`The site does not show %s; import that too, or list it under "sources" in the config.`, left)
	}
	return nil
}

// applyImport only plans in a dry run.
func (a *app) applyImport(ctx context.Context, source *importer.Source, o importOptions) (*importer.Plan, error) {
	var plan *importer.Plan
	makePlan := func(loader *project.Loader) error {
		proj, err := a.loadOwn(ctx, loader)
		if err != nil {
			return err
		}
		plan, err = importer.NewPlan(source, proj, o.force)
		return err
	}
	if o.dryRun {
		err := a.location().Preview(makePlan)
		return plan, err
	}
	err := a.transact(ctx, func(workspace *project.Workspace) (*project.Transaction, error) {
		if err := makePlan(workspace.Loader()); err != nil {
			return nil, err
		}
		return &plan.Transaction, nil
	})
	return plan, err
}

// listedSources returns the config of the product, and those of its sources that a user means by a name.
func (a *app) listedSources(ctx context.Context, name string) (*changelog.Config, []string, error) {
	if a.components == nil {
		config, _ := a.newLocation().Config() // its errors are reported under the lock
		listed, err := importer.ListedSources(ctx, &config, a.location(), name, a.path(name))
		return &config, listed, err
	}
	proj, err := a.loadAsWritten(ctx)
	if err != nil {
		return nil, nil, err
	}
	listed, err := importer.ComponentSources(ctx, proj, a.location(), name, a.path(name))
	return &proj.Config, listed, err
}

// importSources turns some of the config's sources into release files.
func (a *app) importSources(ctx context.Context, names []string, o importOptions) error {
	if o.format.value != "" || o.release != "" {
		return usagef("a source is imported as the site shows it; leave out --release and --format")
	}
	a.reportsAll = true
	a.opener.AcceptTruncated = slices.Contains(names, changelog.GitHubSource)
	var plan *importer.Plan
	err := a.change(ctx, o.dryRun, func(proj *project.Project) (_ *project.Transaction, err error) {
		plan, err = importer.TakeOver(proj, a.location(), names)
		if err != nil {
			return nil, err
		}
		return &plan.Transaction, nil
	})
	if err != nil {
		return err
	}
	a.describeImport(plan, o.dryRun)
	if o.dryRun {
		return a.output([]byte(plan.String()))
	}
	a.printf(`Removed %s from "sources".`, changelog.JoinNames(names, "and"))
	return nil
}

func (a *app) readImport(ctx context.Context, name string, options foreign.Options) (*importer.Source, error) {
	working := a.startProgress("Reading")
	defer working.stop()
	if disk.Exists(a.path(name)) || !importer.IsURL(name) {
		return importer.Read(ctx, a.path(name), a.location().Dir, options)
	}

	namesOtherFormat := options.Format != "" && options.Format != "github"
	if namesOtherFormat || !options.Release.IsZero() {
		return nil, usagef("--release and --format are for files; leave them out")
	}
	client, err := github.FromEnv(os.Getenv)
	if err != nil {
		return nil, err
	}
	repository, err := importer.GitHubRepository(client, name)
	if err != nil {
		return nil, usageError{err}
	}
	client.Progress = working.set
	client.Waiting = func(pause time.Duration, reason error) {
		working.stop()
		a.reportWaiting(pause, reason)
	}
	own := func(all []github.Release) []github.Release { return all }
	if a.components != nil {
		proj, err := a.loadOwn(ctx, nil)
		if err != nil {
			return nil, err
		}
		own = proj.OwnReleases
	}
	return importer.Fetch(ctx, client, repository, own)
}

func (a *app) describeImport(plan *importer.Plan, dryRun bool) {
	a.report(plan.Warnings)
	a.report(plan.Notices)
	for _, name := range plan.Kept {
		a.printf("Kept %s, which differs; --force replaces it.", a.shown(name))
	}
	if len(plan.Removed) > 0 {
		a.printf("The changelog has moved, reworded or dropped %s of an earlier import; the old copies go.",
			plural(len(plan.Removed), "note"))
	}
	switch {
	case len(plan.Written) == 0:
		a.printf("Nothing new to import.")
	case dryRun:
		a.printf("Would import %s to %s/. Nothing was changed.", countImport(plan), a.shown(plan.Folder()))
	default:
		a.printf("Imported %s to %s/. See the site with 'changesite serve'.", countImport(plan), a.shown(plan.Folder()))
	}
}

func countImport(plan *importer.Plan) string {
	releases, notes := plan.Count()
	switch {
	case releases > 0:
		return plural(releases, "release") + " and " + plural(notes, "note")
	case notes > 0:
		return plural(notes, "unreleased note")
	}
	return "the unreleased changes"
}
