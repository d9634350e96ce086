package changelog

import (
	"strconv"
	"strings"
)

// A Release is everything that is said about one version.
type Release struct {
	Version    Version    `json:"version"`
	Date       Date       `json:"date,omitempty"`
	Previous   Version    `json:"previous,omitzero"` // as stated; see History.Previous
	Draft      bool       `json:"draft,omitempty"`
	Prerelease *bool      `json:"prerelease,omitempty"` // as stated; ask Version.Prerelease
	Title      string     `json:"title,omitempty"`
	Summary    string     `json:"summary,omitempty"`
	Withdrawn  string     `json:"withdrawn,omitempty"` // the reason, or NoReason
	Links      []Link     `json:"links,omitempty"`
	Sections   []Section  `json:"sections,omitempty"`
	Security   []Advisory `json:"security,omitempty"`
	Downloads  []Download `json:"downloads,omitempty"`
	Images     []Image    `json:"images,omitempty"`
	// Dependencies is nil when nothing is known and empty when nothing has changed.
	Dependencies []Dependency `json:"dependencies,omitzero"`
	Notes        []*Note      `json:"notes"`
	// OwnNotesOnly keeps out the notes that sources have for the version.
	OwnNotesOnly bool `json:"-"`

	// Index keeps the release without its comments in stripped. A copy may have been
	// changed since, so that holds only for the release that strippedFrom points to.
	stripped, strippedFrom *Release
}

// NoReason marks a release as withdrawn without saying why.
const NoReason = "Withdrawn."

// A Note describes one change.
type Note struct {
	Text           string   `json:"text"`
	Kinds          []string `json:"kinds,omitempty"`
	PR             int      `json:"pr,omitempty"`
	Related        []int    `json:"related,omitempty"`
	Commit         string   `json:"commit,omitempty"`
	Authors        []string `json:"authors,omitempty"`
	Teams          []string `json:"teams,omitempty"`
	Areas          []string `json:"areas,omitempty"`
	Issues         []Issue  `json:"issues,omitempty"`
	Docs           []Link   `json:"docs,omitempty"`
	ActionRequired bool     `json:"action_required,omitempty"`
	// DeniesAction is set if a note that replaces another says that no action is required.
	DeniesAction bool   `json:"-"`
	Hidden       bool   `json:"hidden,omitempty"`
	Stage        string `json:"stage,omitempty"`
	ID           string `json:"id,omitempty"` // the anchor; see AssignIDs
	// Replaces is the anchor of a source's note, whose place this one takes; see Overlay.
	Replaces string `json:"replaces,omitempty"`

	// File is the note's own file, or empty if it stands in its release's.
	File string `json:"-"`

	original *Note       // of a copy that a History made to show it
	indexed  indexedText // see Release.Index
}

// Stages are the values of Note.Stage.
var Stages = []string{"alpha", "beta", "stable"}

// A Link leads somewhere else. Its title is optional.
type Link struct {
	Title string `json:"title,omitempty"`
	URL   string `json:"url"`
}

// An Issue is a report that a change resolves, known by number or by URL.
type Issue struct {
	Number int    `json:"number,omitempty"`
	Title  string `json:"title,omitempty"`
	URL    string `json:"url,omitempty"`
	// Mentioned says that the change refers to the issue, and may not resolve it.
	Mentioned bool `json:"mentioned,omitempty"`
}

// SplitIssues returns the issues that the note fixes, and those that it only mentions.
func (n *Note) SplitIssues() (fixed, mentioned []Issue) {
	return partition(n.Issues, func(issue Issue) bool { return !issue.Mentioned })
}

// A Section is prose, such as major themes or known issues.
type Section struct {
	Title    string `json:"title,omitempty"`
	Text     string `json:"text,omitempty"`
	Upgrade  bool   `json:"upgrade,omitempty"`  // shown to those who upgrade past the release
	Appendix bool   `json:"appendix,omitempty"` // shown after the notes
}

// An Advisory describes a vulnerability that a release fixes.
type Advisory struct {
	ID       string  `json:"id,omitempty"`
	Title    string  `json:"title,omitempty"`
	Text     string  `json:"text,omitempty"`
	Severity string  `json:"severity,omitempty"`
	Score    float64 `json:"score,omitempty"`
	URL      string  `json:"url,omitempty"`
}

// Key is the id in capitals, or else the title.
func (a *Advisory) Key() string {
	if a.ID == "" {
		return a.Title
	}
	return strings.ToUpper(a.ID)
}

// Heading joins the id and the title.
func (a *Advisory) Heading() string {
	if a.ID == "" || a.Title == "" {
		return a.ID + a.Title
	}
	return a.ID + ": " + a.Title
}

// Rating joins the severity and the score: "High (7.5)".
func (a *Advisory) Rating() string {
	severity := TitleOf(a.Severity)
	score := strconv.FormatFloat(a.Score, 'f', 1, 64)
	switch {
	case a.Score == 0:
		return severity
	case severity == "":
		return score
	}
	return severity + " (" + score + ")"
}

// An Image is a container image.
type Image struct {
	Name      string   `json:"name"`
	URL       string   `json:"url,omitempty"`
	Platforms []string `json:"platforms,omitempty"`
	Digest    string   `json:"digest,omitempty"`
}
