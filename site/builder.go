package site

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/parallel"
	"changesite/internal/project"
	"changesite/internal/render/pages"
	"changesite/internal/render/theme"
	"changesite/internal/render/urls"
)

// A Builder builds one project again and again, and each time reads only the
// files given to [Builder.Changed]. It is not for concurrent use; its sites are.
type Builder struct {
	options    Options
	loader     *project.Loader
	theme      *theme.Theme
	themeDiags diag.List
}

// NewBuilder returns a Builder that has read nothing yet.
func NewBuilder(fsys fs.FS, options Options) *Builder {
	surroundings := project.Surroundings{FS: fsys, Dir: options.Dir, Git: options.Git, GitHub: options.GitHubReleases}
	return &Builder{options: options, loader: project.NewLoader(surroundings)}
}

// Changed tells the Builder that a file or a folder of the project was written,
// made or removed. "." stands for everything.
func (b *Builder) Changed(name string) {
	b.loader.Changed(name)
	top, _, _ := strings.Cut(name, "/")
	if top == "." || top == theme.LayoutsDir || top == theme.AssetsDir || slices.Contains(project.ConfigFiles, name) {
		b.theme = nil
	}
}

// Build does what the function [Build] does.
func (b *Builder) Build() (*Site, error) {
	proj, diags := b.load()
	config := proj.Config
	if b.options.BaseURL != "" {
		var err error
		config.BaseURL, err = changelog.ParseBaseURL(b.options.BaseURL)
		if err != nil {
			diags.Errorf(diag.Pos{}, "the base URL: %v", err)
		}
	}
	s := &Site{BaseURL: config.BaseURL, ownLayouts: b.theme.HasOwnLayouts}
	parent := b.input(proj, config)
	if len(proj.Components) == 0 {
		s.tree = pages.Tree(parent)
		s.count(parent.History, urls.Site)
	} else {
		s.tree = pages.ComponentTree(parent, b.components(proj, s))
	}
	s.Warnings = append(diags, checkNames(s.tree)...).Sorted()
	if err := s.Warnings.Err(); err != nil {
		return nil, err
	}
	s.Discovered = proj.Found()
	s.Skipped = proj.Skipped
	return s, nil
}

// input returns what the pages of one product are made from.
func (b *Builder) input(proj *project.Project, config changelog.Config) pages.Input {
	return pages.Input{
		Config:      config.WithoutComments(),
		History:     changelog.NewHistory(changelog.Published(proj.Releases, b.options.Drafts)),
		Theme:       b.theme,
		Project:     b.loader.FS,
		Attachments: func(r *changelog.Release) []pages.Attachment { return attachments(proj, r) },
	}
}

// components returns the products of a project that has several, and counts them into its site.
func (b *Builder) components(parent *project.Project, s *Site) []pages.Component {
	components := parallel.Map(parent.Components, func(proj *project.Project) pages.Component {
		c := pages.Component{
			Name:    proj.Component.Name,
			Path:    proj.Component.Path,
			Package: proj.Package,
			IsRoot:  proj.Component.IsRoot(),
			GitTag:  proj.GitTag,
		}
		config := proj.Config
		if s.BaseURL != "" { // which an option may have replaced
			config.BaseURL = s.BaseURL + changelog.EscapePath(c.Folder().Home())
		}
		c.Input = b.input(proj, config)
		return c
	})
	for _, c := range components {
		s.Components = append(s.Components, c.Name)
		s.count(c.History, c.Folder())
	}
	return components
}

// count adds the releases of a product, whose pages are in a folder.
func (s *Site) count(history *changelog.History, folder urls.Root) {
	for _, r := range history.Releases {
		s.Versions = append(s.Versions, folder.Place(r.Version))
		s.Notes += len(r.Notes)
		if r.Date == "" && !r.Draft {
			s.Undated = append(s.Undated, folder.Place(r.Version))
		}
	}
}

// load reads the project and, at the same time, its theme.
func (b *Builder) load() (*project.Project, diag.List) {
	var loading sync.WaitGroup
	if b.theme == nil {
		loading.Go(b.loadTheme)
	}
	proj, diags := b.loader.Load()
	loading.Wait()

	check := configCheck{fsys: b.loader.FS, project: proj, theme: b.theme}
	if diags.Err() == nil {
		diags = append(diags, check.unlistedChangelog()...)
	}
	return proj, slices.Concat(diags, b.themeDiags, check.pictures(), check.words())
}

func (b *Builder) loadTheme() {
	config, _ := project.LoadConfig(b.loader.FS) // the loader reports the same diagnostics
	b.theme, b.themeDiags = theme.Load(b.loader.ThemeFS(), &config)
}

// attachments returns the files of a release as it is shown. One that only hidden notes link to is hidden too.
func attachments(proj *project.Project, shown *changelog.Release) (all []pages.Attachment) {
	origin := proj.Origin(shown)
	hidden := changelog.Filter(proj.Find(shown.Version).Notes, func(n *changelog.Note) bool { return n.Hidden })
	for _, name := range origin.Files {
		name = path.Join(project.FilesDir, name)
		isOfHiddenNote := slices.ContainsFunc(hidden, func(n *changelog.Note) bool { return n.LinksTo(name) })
		if !isOfHiddenNote || shown.LinksTo(name) {
			all = append(all, pages.Attachment{Name: name, Source: path.Join(origin.Folder, name)})
		}
	}
	return all
}
