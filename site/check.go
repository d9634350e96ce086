package site

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"changesite/internal/deliver/output"
	"changesite/internal/diag"
	"changesite/internal/project"
	"changesite/internal/read/foreign"
	"changesite/internal/read/yamlfile"
	"changesite/internal/render/theme"
)

// A configCheck finds what the config names and the theme does not have, and what it fails to name.
type configCheck struct {
	fsys    fs.FS
	project *project.Project
	theme   *theme.Theme
}

func (c configCheck) position(keys ...string) diag.Pos {
	return yamlfile.Locate(c.fsys, c.project.ConfigFile, keys...)
}

// unlistedChangelog explains an empty site: a changelog is looked for only where there is no config.
func (c configCheck) unlistedChangelog() (diags diag.List) {
	p := c.project
	if len(p.Releases) > 0 || len(project.Listed(&p.Config)) > 0 || p.Config.ChangelogFile != "" || p.ConfigFile == "" {
		return nil
	}
	if names := foreign.Candidates(c.fsys); len(names) > 0 {
		diags.Warnf(diag.Pos{File: p.ConfigFile},
			`the site has no releases; to make it from %[1]s, add "sources: [%[1]s]"`, names[0])
	}
	return diags
}

func (c configCheck) pictures() (diags diag.List) {
	config := &c.project.Config
	for key, name := range map[string]string{"logo": config.Logo, "image": config.Image} {
		isAsset := name != "" && !strings.Contains(name, "://")
		file := theme.AssetsDir + "/" + name
		if isAsset && !slices.Contains(c.theme.Static, file) {
			diags.Errorf(c.position(key), "there is no %s; put the picture there, or correct its name", file)
		}
	}
	return diags
}

func (c configCheck) words() (diags diag.List) {
	const maxWarnings = 20
	words := c.project.Config.Words
	if len(words) == 0 {
		return nil
	}
	known := c.theme.Phrases()
	for _, phrase := range slices.Sorted(maps.Keys(words)) {
		if !slices.Contains(known, phrase) && len(diags) < maxWarnings {
			nearest, _ := diag.Nearest(phrase, known)
			diags.Warnf(c.position("words", phrase), "the theme has no phrase %.60q; did you mean %q?", phrase, nearest)
		}
	}
	return diags
}

// checkNames finds a version that is spelt like another file of the site.
func checkNames(tree output.Tree) (diags diag.List) {
	taken := make(map[string]bool, len(tree))
	for _, bundle := range tree {
		name := strings.ToLower(bundle.Name)
		if taken[name] {
			pos := diag.Pos{File: project.ContentDir}
			diags.Errorf(pos, "the site needs the name %s for itself; spell that version another way", name)
		}
		taken[name] = true
	}
	return diags
}
