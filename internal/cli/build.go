package cli

import (
	"context"

	"github.com/spf13/cobra"

	"changesite/internal/deliver/output"
	"changesite/internal/disk"
	"changesite/site"
)

func (a *app) buildCommand() *cobra.Command {
	var options site.Options
	var out string
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Write the site to a folder",
		Long: "Write the site to a folder, which may hold other files. Only files that an earlier\n" +
			"build wrote there are replaced or removed, and unchanged ones are left untouched.",
		Example: `  changesite build
  changesite build --out _site/changelog --base-url https://example.com/changelog/`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.build(cmd.Context(), options, out)
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `folder` to write to (default: the project's public/)")
	baseURLFlag(cmd, &options.BaseURL)
	draftsFlag(cmd, &options.Drafts)
	return cmd
}

func (a *app) build(ctx context.Context, options site.Options, outFlag string) error {
	if outFlag != "" {
		if err := a.location().CheckOutput(a.path(outFlag)); err != nil {
			return usagef("--out %s %w", outFlag, err)
		}
	}
	built, err := a.buildSite(ctx, options)
	if err != nil {
		return err
	}
	out, err := a.outputFolder(outFlag)
	if err != nil {
		return err
	}
	working := a.startProgress("Building")
	defer working.stop()
	report, err := built.Write(ctx, out)
	if err != nil {
		return err
	}
	working.stop()

	a.countMinor(built.Warnings)
	a.noteMissingFeeds(built)
	a.printf("Built %s in %s (%d written, %d unchanged, %d removed).",
		describeSite(built), disk.Relative(a.path("."), out), report.Written, report.Unchanged, report.Removed)
	return nil
}

// noteMissingFeeds says what keeps releases out of the feeds.
func (a *app) noteMissingFeeds(built *site.Site) {
	switch undated := built.Undated; {
	case built.BaseURL == "":
		a.printf("Without a base_url, the site has no feeds, sitemap, canonical links or preview image.")
	case len(undated) > 0:
		a.printf("The feeds leave out %s with no date, up to %s.",
			plural(len(undated), "release"), undated[len(undated)-1])
	}
}

func describeSite(s *site.Site) string {
	contents := plural(len(s.Versions), "release") + ", " + plural(s.Notes, "note")
	if len(s.Components) > 0 {
		return plural(len(s.Components), "component") + ", " + contents
	}
	return contents
}

func (a *app) outputFolder(flag string) (string, error) {
	if flag == "" {
		return a.location().DefaultOutput(output.HoldsOthers)
	}
	return a.path(flag), nil
}
