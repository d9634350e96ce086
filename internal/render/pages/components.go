package pages

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/deliver/output"
	"changesite/internal/render/theme"
	"changesite/internal/render/urls"
)

// A Component is one of several products in a site.
type Component struct {
	Input
	Name, Path string
	// Package is what the dependencies of other components call it.
	Package string
	// IsRoot gives it the URLs of a single product. Only its home page is under its name.
	IsRoot bool
	// GitTag returns the repository's tag for a version, or nothing.
	GitTag func(changelog.Version) string
}

// Folder leads from the root of the site to the component's files.
func (c *Component) Folder() urls.Root {
	if c.IsRoot {
		return urls.Site
	}
	return urls.Site.Component(c.Name)
}

// A componentProduct is a component, ready to render.
type componentProduct struct {
	*product
	component *Component
}

// A componentSite makes what the components of a site have in common.
type componentSite struct {
	// shared has the site's config and no releases. It renders the pages about all components.
	shared     *product
	components []componentProduct
	byPackage  map[string]componentProduct
	// recent are the releases of all components, the newest first.
	recent func() []changelog.ComponentRelease
}

// ComponentTree returns the files of a site with several products. The site's own History is empty.
func ComponentTree(site Input, components []Component) output.Tree {
	s := newComponentSite(site, components)
	tree := output.Tree{
		s.searchPage().bundle(), // the slowest goes first
		output.Single(overviewPage{s}.file()),
		output.Single(componentList(s)),
	}
	tree = append(tree, commonBundles(s.shared)...)
	var all []feeds
	for _, c := range s.components {
		own := newFeeds(c.product)
		all = append(all, own)
		tree = append(tree, c.bundles(own)...)
	}
	if s.shared.site.HasFeeds {
		tree = append(tree, s.feedBundles(all)...)
	}
	return tree
}

func newComponentSite(site Input, components []Component) *componentSite {
	s := &componentSite{shared: newProduct(site), byPackage: map[string]componentProduct{}}
	s.shared.site.Parent = s.shared.site
	components = withDistinctTitles(components)
	if len(components) > maxUnsorted {
		slices.SortStableFunc(components, compareTitles)
	}
	var histories []*changelog.History
	for i := range components {
		c := componentProduct{newProduct(components[i].Input), &components[i]}
		c.site.join(s.shared.site, c.component)
		c.sibling = s.siblingURL
		s.components = append(s.components, c)
		s.byPackage[cmp.Or(c.component.Package, c.site.Name)] = c
		histories = append(histories, c.History)
	}
	s.recent = sync.OnceValue(func() []changelog.ComponentRelease { return changelog.Interleave(histories) })
	return s
}

// Readers look a longer list up by the alphabet. A shorter one keeps the order of the config.
const maxUnsorted = 10

func compareTitles(a, b Component) int {
	key := func(c Component) string {
		if c.IsRoot {
			return ""
		}
		return strings.ToLower(c.Config.Name())
	}
	return cmp.Compare(key(a), key(b))
}

// withDistinctTitles returns a copy in which components that share a title go by their names.
func withDistinctTitles(components []Component) []Component {
	uses := map[string]int{}
	for _, c := range components {
		uses[c.Config.Name()]++
	}
	components = slices.Clone(components)
	for i, c := range components {
		if uses[c.Config.Name()] > 1 && !c.IsRoot {
			config := *c.Config
			config.Title = c.Name
			components[i].Config = &config
		}
	}
	return components
}

// bundles are the component's own files, in its folder.
func (c componentProduct) bundles(own feeds) output.Tree {
	tree := append(productBundles(c.product), redirects(c.product)...)
	if c.component.IsRoot {
		return append(tree, folder(c.site.homePath, homePage{c.product}.file()))
	}
	tree = append(tree, output.Single(homePage{c.product}.file()))
	if c.site.HasFeeds {
		tree = append(tree, own.allReleases(), own.stableReleases())
	}
	if c.Theme.HasOwnLayouts { // which may look for the search beside their other pages
		tree = append(tree, c.searchRedirect())
	}
	return tree.Under(c.component.Name)
}

func (c componentProduct) searchRedirect() output.Bundle {
	path := urls.Site.Search()
	return folder(path, htmlFile(c.Theme, urls.Index(path), "redirect.html", func() Redirect {
		view := Redirect{Page: c.site.newPage(path, "redirect", c.words.T("Search"))}
		view.Target = view.Top().Search()
		view.Canonical = ""
		view.NoIndex = true
		view.inline(c.Theme.Redirect, theme.Asset{})
		return view
	}))
}

// rootFrom leads to the component's files from a page whose way to the root of the site is top.
func (c componentProduct) rootFrom(top urls.Root) urls.Root { return top + c.component.Folder() }

// siblingURL leads to the release that a dependency on a component was moved
// to, or to that component if it has no such release. It returns nothing for other dependencies.
func (s *componentSite) siblingURL(d changelog.Dependency, top urls.Root) string {
	c, isSibling := s.byPackage[d.Name]
	if !isSibling {
		return ""
	}
	version, _ := changelog.ParseVersion(strings.TrimLeft(d.To, "^~>= ")) // a range finds no release
	if r := c.History.Find(version); r != nil {
		return c.rootFrom(top).Release(r.Version)
	}
	return top.Component(c.component.Name).Home()
}

// siblingURLs returns the URL of each dependency on another component, by its name.
func siblingURLs(p *product, dependencies []changelog.Dependency, root urls.Root) map[string]string {
	if p.sibling == nil {
		return nil
	}
	found := map[string]string{}
	for _, d := range dependencies {
		if url := p.sibling(d, p.site.top(root)); url != "" {
			found[d.Name] = url
		}
	}
	return found
}

// rootComponent returns the index of the component that has the URLs of a single product, or -1.
func (s *componentSite) rootComponent() int {
	return slices.IndexFunc(s.components, func(c componentProduct) bool { return c.component.IsRoot })
}
