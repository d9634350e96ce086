package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"changesite/internal/author/scaffold"
	"changesite/internal/changelog"
	"changesite/internal/deliver/workflow"
	"changesite/internal/project"
)

func (a *app) initCommand() *cobra.Command {
	var pages bool
	var actionRef string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Start a project",
		Long: "Start a project: a commented config, filled in from the git remote and tags. A changelog\n" +
			"that you keep becomes its source. It replaces no file, and adds public/ to .gitignore.",
		Example: "  changesite init\n  changesite init --pages --action OWNER/REPO@REF",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !pages && cmd.Flags().Changed("action") {
				return usagef("--action goes with --pages")
			}
			if !pages {
				return a.startProject(cmd.Context(), nil)
			}
			return a.startWithPages(cmd.Context(), actionRef)
		},
	}
	cmd.Flags().BoolVar(&pages, "pages", false, "add a workflow that publishes to GitHub Pages")
	cmd.Flags().StringVar(&actionRef, "action", action,
		"where the workflow finds changesite on GitHub, as `OWNER/REPO@REF`")
	return cmd
}

func (a *app) startWithPages(ctx context.Context, actionRef string) error {
	if err := workflow.CheckAction(actionRef); actionRef != "" && err != nil {
		return usagef("--action: %w", err)
	}
	setup, err := workflow.NewSetup(ctx, a.path("."), a.newLocation().Dir, actionRef)
	if errors.Is(err, workflow.ErrNoAction) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	if err := a.startProject(ctx, setup); err != nil {
		return err
	}
	a.printf("\n%s", setup.Advice())
	return nil
}

// startProject writes what the project lacks. The publisher may be nil.
func (a *app) startProject(ctx context.Context, publisher scaffold.Publisher) error {
	location := a.newLocation()
	var plan *scaffold.Plan
	err := a.transact(ctx, func(workspace *project.Workspace) (_ *project.Transaction, err error) {
		plan, err = scaffold.NewPlan(ctx, location, workspace.FS(), publisher)
		return &plan.Transaction, err
	})
	if err != nil {
		return err
	}
	if plan.Unreadable != nil {
		a.printf("Left the changelog out of \"sources\", as it cannot be read:\n%v", plan.Unreadable)
	}
	a.reportSkipped(plan.Skipped)
	for _, step := range plan.Steps() {
		a.printf("Wrote %s.", a.shown(step.Name))
	}
	switch {
	case plan.Len() == 0:
		a.printf("The project is set up already.")
	case plan.IsNew:
		a.suggestFirstSteps(plan.Sources)
	}
	return nil
}

func (a *app) suggestFirstSteps(sources []string) {
	if len(sources) > 0 {
		a.printf("\nThe site is made from %s. Look at it:", changelog.JoinNames(sources, "and"))
	} else {
		a.printf("\nWrite a first note, and look at it:\n  changesite add \"What changed\" --kind feature")
	}
	a.printf("  changesite serve")
}
