package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/garbage"
	"changesite/internal/parallel"
	"changesite/internal/read/yamlfile"
)

// A contentLoader reads one product's [Content], and keeps what it has read until that changes.
type contentLoader struct {
	only    changelog.Version // if set, what is named as another version is skipped
	listing []fs.DirEntry     // nil until it is read
	entries map[string]*entry // by name within the folder
}

// changed forgets an entry. The listing stays if the entry was only written to.
func (c *contentLoader) changed(fsys fs.FS, content Content, name string) {
	delete(c.entries, name)
	isAsListed := func(listed fs.DirEntry) bool {
		if listed.Name() != name {
			return false
		}
		info, err := fs.Lstat(fsys, content.Join(name))
		return err == nil && info.Mode().Type() == listed.Type()
	}
	if !slices.ContainsFunc(c.listing, isAsListed) {
		c.listing = nil
	}
}

func (c *contentLoader) list(fsys fs.FS, content Content) ([]fs.DirEntry, error) {
	if c.listing != nil {
		return c.listing, nil
	}
	listing, err := fs.ReadDir(fsys, string(content))
	if err == nil {
		c.listing = listing
	}
	return listing, err
}

// load gives a project its own releases.
func (c *contentLoader) load(p *Project, asWritten bool) (diags diag.List) {
	listing, err := c.list(p.FS, p.Content)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		diags = append(diags, unreadable(string(p.Content), err))
	}
	listing = slices.DeleteFunc(slices.Clone(listing), func(listed fs.DirEntry) bool {
		return c.skips(listed.Name()) || p.othersFolders[listed.Name()]
	})
	reader := yamlfile.NewReader(&p.Config)
	entries := parallel.Map(listing, func(listed fs.DirEntry) *entry {
		if cached := c.entries[listed.Name()]; cached != nil && !cached.hasLink {
			return cached
		}
		if c.entries == nil { // a preview that reads one file again should not wait
			garbage.CollectIfDue()
		}
		e := readEntry(p.FS, reader, p.Content, listed)
		if e.stated != nil && !asWritten {
			e.hashDownloads()
			if len(p.Config.Sources) == 0 { // see placeDownloadsAfterSources
				placeDownloads(e.stated.Release, &p.Config)
			}
			e.stated.Index()
		}
		return e
	})
	c.entries = make(map[string]*entry, len(entries))
	for _, e := range entries {
		c.entries[path.Base(e.name)] = e
		diags = append(diags, e.diags...)
	}
	return append(diags, p.addReleases(entries)...)
}

func (c *contentLoader) skips(name string) bool {
	if IsSkipped(name) {
		return true
	}
	if c.only.IsZero() {
		return false
	}
	version, err := versionOfName(name)
	return err == nil && !version.Is(c.only)
}

// addReleases takes each version once, and reports the others.
func (p *Project) addReleases(entries []*entry) (diags diag.List) {
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return !e.isRelease() })
	slices.SortStableFunc(entries, func(a, b *entry) int { return a.stated.Version.Compare(b.stated.Version) })
	p.entries = make(map[string]*entry, len(entries))
	for _, e := range entries {
		if first := p.entries[e.stated.Version.Key()]; first != nil {
			diags.Errorf(e.stated.VersionPos, "%s is the same version as %s in %s; merge the two, or rename one",
				e.stated.Version, first.stated.Version, first.name)
			continue
		}
		p.Releases = append(p.Releases, e.stated.Release)
		p.entries[e.stated.Version.Key()] = e
	}
	return diags
}
