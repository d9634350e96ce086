package pages

import (
	"cmp"

	"changesite/internal/changelog"
	"changesite/internal/deliver/output"
	"changesite/internal/render/theme"
	"changesite/internal/render/urls"
)

// A Redirect is the view of redirect.html. It leads on to a release, and has the same link preview.
type Redirect struct {
	Page
	Target string
}

// redirects are latest/, and the other spelling of each version.
func redirects(p *product) output.Tree {
	tree := output.Tree{redirect(p, urls.Site.Latest(), p.latest)}
	for _, r := range p.History.Releases {
		if alias := urls.Site.Alias(r.Version); alias != "" {
			tree = append(tree, redirect(p, alias, r))
		}
	}
	return tree
}

// redirect leads from a path to a release, or to the home page if that is nil.
func redirect(p *product, path string, to *changelog.Release) output.Bundle {
	return folder(path, htmlFile(p.Theme, urls.Index(path), "redirect.html", func() Redirect {
		root := urls.From(path)
		var view Redirect
		if to == nil {
			view.Page = p.site.newPage(urls.Site.Home(), "redirect", p.site.Name)
			view.Target = root.Home()
		} else {
			view.Page = p.site.newPage(urls.Site.Release(to.Version), "redirect", p.labels.title(to))
			view.Description = cmp.Or(p.describer.describe(to), view.Description)
			view.Target = root.Release(to.Version)
		}
		view.Root = root
		view.inline(p.Theme.Redirect, theme.Asset{})
		return view
	}))
}

// notFoundPage is served at any depth, so it links from the root of the
// server and carries its own style.
func notFoundPage(p *product) output.File {
	return htmlFile(p.Theme, urls.NotFound, "404.html", func() Page {
		page := p.site.newPage(urls.NotFound, "missing", p.site.title(p.words.T("Page not found")))
		page.Root = urls.FromHost(p.Config.BaseURL)
		page.NoIndex = true
		page.inline(p.Theme.Missing, p.Theme.InlineStyle(page.Root.File(theme.AssetsDir+"/")))
		return page
	})
}
