package changelog

import (
	"slices"
	"strings"

	"changesite/internal/lazyregexp"
)

// This file says what links to a release's own files, which are named as in "files/plan.pdf".

// LinksTo reports whether a note's text or one of its links leads to a file of its release.
func (n *Note) LinksTo(file string) bool {
	return namesFile(n.Text, file) ||
		slices.ContainsFunc(n.Docs, func(l Link) bool { return namesFile(l.URL, file) }) ||
		slices.ContainsFunc(n.Issues, func(i Issue) bool { return namesFile(i.URL, file) })
}

// LinksTo reports whether anything in a release leads to one of its files, or offers it as a download.
func (r *Release) LinksTo(file string) bool {
	texts := []string{r.Summary, r.Withdrawn}
	for _, link := range r.Links {
		texts = append(texts, link.URL)
	}
	for _, section := range r.Sections {
		texts = append(texts, section.Text)
	}
	for _, advisory := range r.Security {
		texts = append(texts, advisory.Text, advisory.URL)
	}
	for _, download := range r.Downloads {
		texts = append(texts, download.URL, "files/"+download.Name)
	}
	for _, image := range r.Images {
		texts = append(texts, image.URL)
	}
	return slices.ContainsFunc(texts, func(text string) bool { return namesFile(text, file) }) ||
		slices.ContainsFunc(r.Notes, func(n *Note) bool { return n.LinksTo(file) })
}

// nameGoesOn matches the rest of a longer name, such as ".sig" after "app.zip".
var nameGoesOn = lazyregexp.New(`^[./-]?[\pL\pN_]`)

// namesFile reports whether a text has the name of a file, with or without the escapes of a URL.
func namesFile(text, file string) bool {
	for _, name := range []string{file, EscapePath(file), strings.ReplaceAll(file, " ", "%20")} {
		for _, rest := range strings.Split(text, name)[1:] {
			if !nameGoesOn.MatchString(rest) {
				return true
			}
		}
	}
	return false
}
