// Package pages turns a product's history into the files of a site.
//
// Each page has a view, which works out every URL, order and label, and a
// template in layouts/, which shows it. The exported types are those views, and
// projects' own templates rely on the names of their fields. Nothing is rendered
// until it is asked for. Links between pages are relative, so the site works
// under any path.
//
// [Tree] lists the files. Each kind of page is made by a small type in the file
// of its name, such as homePage in home.go, from the product that all of them
// share. Notes are rendered in note.go, and listed in notelist.go.
//
// [ComponentTree] puts several products into one site. Each is rendered as if it
// were alone, and a componentSite adds the pages that are about all of them.
package pages

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/deliver/output"
	"changesite/internal/forge"
	"changesite/internal/render/export"
	"changesite/internal/render/filter"
	"changesite/internal/render/markdown"
	"changesite/internal/render/search"
	"changesite/internal/render/theme"
	"changesite/internal/render/urls"
)

// Input is all that a site is made from.
type Input struct {
	Config  *changelog.Config
	History *changelog.History
	Theme   *theme.Theme
	// Project holds the files that are copied: the theme's static ones, and the attachments.
	Project     fs.FS
	Attachments func(*changelog.Release) []Attachment
}

// An Attachment is a file that is published beside a release's page.
type Attachment struct {
	Name   string // within the release's folder in the site
	Source string // within Input.Project
}

// A product is what all pages share. It is safe for concurrent use.
type product struct {
	Input
	words    theme.Words
	taxonomy *changelog.Taxonomy
	forge    forge.Links
	markdown *markdown.Renderer
	exporter *export.Exporter
	latest   *changelog.Release // nil if there are no releases

	site      *Site
	labels    labels
	prose     prose
	describer *describer
	facets    *search.Facets

	kindSynonyms map[string]string
	// sibling leads from the root of the site to a dependency that has pages there. It may be nil.
	sibling func(d changelog.Dependency, top urls.Root) string
}

func newProduct(in Input) *product {
	p := &product{
		Input:    in,
		words:    in.Theme.Words,
		taxonomy: changelog.NewTaxonomy(in.Config),
		forge:    forge.For(in.Config),
		exporter: export.New(in.Config, in.History),
		latest:   in.History.Latest(),
		site:     newSite(in),
	}
	p.markdown = markdown.New(p.forge)
	p.markdown.Translate = func(phrase string) string { return p.words.T(phrase) }
	p.labels = labels{words: p.words, product: in.Config.Name(), language: p.site.Language, latest: p.latest}
	p.facets = search.NewFacets(p.taxonomy, p.words)
	p.kindSynonyms = filter.KindSynonyms(in.Config, p.taxonomy)
	p.prose = prose{words: p.words, markdown: p.markdown}
	p.describer = &describer{words: p.words, markdown: p.markdown, taxonomy: p.taxonomy, history: in.History}
	return p
}

// Tree returns the files of the site.
func Tree(in Input) output.Tree {
	p := newProduct(in)
	tree := output.Tree{
		searchPage{p, []search.Input{searchInput(p)}}.bundle(), // the slowest goes first
		output.Single(homePage{p}.file()),
	}
	tree = slices.Concat(tree, commonBundles(p), productBundles(p))
	if p.site.HasFeeds {
		tree = append(tree, newFeeds(p).bundles()...) // late, as the feeds keep their entries
	}
	return append(tree, redirects(p)...) // the quickest go last
}

// commonBundles are those that a site has once, however many products it has.
func commonBundles(p *product) output.Tree {
	return output.Tree{
		output.Single(notFoundPage(p)),
		output.Single(output.Bytes(output.NoJekyll, nil)),
		lazyFolder(theme.AssetsDir, func() ([]output.File, error) { return assets(p.Input), nil }),
	}
}

// productBundles are those that every product has, other than its home page, feeds and redirects.
func productBundles(p *product) output.Tree {
	tree := output.Tree{
		output.Single(releaseList(p)),
		output.Single(badge(p)),
		folder(urls.Site.Upgrade(), upgradePage{p}.file()),
	}
	for _, r := range p.History.Releases {
		tree = append(tree, releaseFolder(p, r))
	}
	return append(tree, folder(urls.Site.All(), allPage{p}.file())) // the largest waits until the search index is freed
}

func assets(in Input) []output.File {
	var files []output.File
	for _, asset := range in.Theme.Linked() {
		files = append(files, output.Bytes(asset.Name, []byte(asset.Text)))
	}
	for _, name := range in.Theme.Static {
		files = append(files, output.Copied(name, in.Project, name))
	}
	return files
}

// lazyFolder is a folder at a path such as "search/", whose files are listed on demand.
func lazyFolder(path string, files func() ([]output.File, error)) output.Bundle {
	return output.Bundle{Name: strings.TrimSuffix(path, "/"), Files: files}
}

func folder(path string, files ...output.File) output.Bundle {
	return lazyFolder(path, func() ([]output.File, error) { return files, nil })
}

// htmlFile shows a view, which is made on demand, with a template.
func htmlFile[View any](t *theme.Theme, name, layout string, view func() View) output.File {
	return output.File{Name: name, Render: func(w *bytes.Buffer) error {
		return t.Render(w, layout, view())
	}}
}

func jsonFile[Value any](name string, value func() Value) output.File {
	return output.File{Name: name, Render: func(w *bytes.Buffer) error {
		return export.WriteJSON(w, value(), false)
	}}
}
