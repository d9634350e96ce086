package message

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
)

// References are the other changes that a message names.
type References struct {
	PRs     []int
	Commits []string // hashes of at least seven digits
	Title   string   // as a revert quotes it
}

// Len returns the number of pull requests and commits.
func (r References) Len() int {
	return len(r.PRs) + len(r.Commits)
}

const (
	// A reference is #12, owner/name#12 or a URL that ends in a number.
	referenceExpr = `(?:(?:[\w.-]+/[\w.-]+)?#\d+\b|https?://[^\s<>()\[\],]*\d\b)`
	// A list is one group: "#1, #2 and #3".
	listExpr = `(` + referenceExpr + `(?:(?:[, ]|and |& )+` + referenceExpr + `)*)`

	backportExpr  = `(?:cherry[- ]?pick|backport)(?: of)?(?: PRs?| pull request)?:? *` + listExpr
	branchTagExpr = `(?:\[[^\]]*\] *)?` // "[release-1.7] "
)

var (
	reference = lazyregexp.New(referenceExpr)
	digits    = lazyregexp.New(`\d+`)
	// The groups are the repository, the type of page and its number or hash.
	forgeURL = lazyregexp.New(
		`^https?://[^/]+/(.+?)(?:/-)?/(issues|pulls?|pull-requests|merge_requests|commits?)/(\w+)`)

	backportBranch = lazyregexp.New(
		`(?i)cherry-pick-of-(#?\d+(?:-#\d+)*)|(?:^|/)(?:cherry-pick|backport)-(\d+)-to-`)
	backportTitle = newPattern(
		`(?i)(?:^`+branchTagExpr+`(?:automated |manual )?|\()`+backportExpr, "pick", "backport")
	backportLine = newPattern(
		`(?im)^(?:this is an? )?(?:automat(?:ed|ic) |manual )?`+backportExpr, "pick", "backport")
	cherryPickLine = newPattern(`(?m)^\(cherry picked from commit ([0-9a-f]{7,64})\)`, "cherry picked")

	revertBranch  = lazyregexp.New(`^revert-(\d+)-`)
	revertTitle   = lazyregexp.New(`(?i)^` + branchTagExpr + `(?:revert(?:s|ed|ing)?\b|reapply ")`)
	revertedTitle = lazyregexp.New(`^Revert "(.+)"$`)
	revertsPR     = newPattern(`(?im)^(?:this )?reverts?(?: PR)? `+listExpr+`(?:[.:]|[ \t]*$| \()`, "revert")
	revertsCommit = newPattern(`(?im)(?:^|\. +)this reverts commit ([0-9a-f]{7,64})\b`, "reverts commit")
	// Conventional Commits lists what a "revert:" undoes in a footer.
	refsFooter = newPattern(`(?im)^refs:(.*(?:\n[ \t]+\S.*)*)`, "refs:")
	commitHash = lazyregexp.New(`^[0-9a-fA-F]{7,64}$`)
)

// IsRevert reports whether the title announces a revert, which is then all that the change does.
func (m *Message) IsRevert() bool {
	return revertTitle.MatchString(m.Title) || hasRevertType(m.Title)
}

func hasRevertType(title string) bool {
	if !strings.Contains(strings.ToLower(title), "revert") {
		return false // much faster than the patterns
	}
	h, ok := ParseHeader(strings.TrimPrefix(title, beforeType.FindString(title)))
	return ok && strings.EqualFold(h.Type, "revert")
}

// IsReapply reports whether the title announces the revert of a revert.
func (m *Message) IsReapply() bool {
	return strings.HasPrefix(m.Title, `Revert "Revert `) || strings.HasPrefix(m.Title, `Reapply "`)
}

// parseBackport finds what a message is a backport of.
func parseBackport(title, prose, branch string, repo changelog.Repository) References {
	var prs []int
	if match := backportBranch.FindStringSubmatch(branch); match != nil && !revertBranch.MatchString(branch) {
		prs = numbersIn(match[1] + match[2])
	}
	if !revertTitle.MatchString(title) {
		prs = append(prs, localNumbers(backportTitle.captures(title), repo)...)
	}
	// People copy these lines from one backport to the next, so they count last.
	if len(prs) == 0 {
		prs = localNumbers(backportLine.captures(prose), repo)
	}
	return References{PRs: changelog.Distinct(prs), Commits: cherryPickLine.captures(prose)}
}

// parseReverts finds what a message reverts.
func parseReverts(title, prose, branch string, repo changelog.Repository) References {
	prs := localNumbers(revertsPR.captures(title+"\n"+prose), repo)
	reverts := References{PRs: changelog.Distinct(prs)}
	hashes := revertsCommit.captures(prose)
	if hasRevertType(title) {
		hashes = append(hashes, hashesIn(refsFooter.captures(prose))...)
	}
	for _, hash := range hashes {
		reverts.Commits = append(reverts.Commits, strings.ToLower(hash))
	}

	quoted := revertedTitle.FindStringSubmatch(title)
	if quoted == nil {
		return reverts
	}
	reverts.Title = quoted[1]
	if match := revertBranch.FindStringSubmatch(branch); match != nil && reverts.Len() == 0 {
		reverts.PRs = numbersIn(match[1])
	}
	return reverts
}

// hashesIn returns the items of lists that are commit hashes, and not tickets or URLs.
func hashesIn(lists []string) []string {
	var hashes []string
	for _, list := range lists {
		for item := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
			item = strings.TrimRight(item, ".;")
			if commitHash.MatchString(item) {
				hashes = append(hashes, item)
			}
		}
	}
	return hashes
}

// localNumbers returns the numbers in lists of references, less those of other repositories.
func localNumbers(lists []string, repo changelog.Repository) []int {
	var numbers []int
	for _, list := range lists {
		for _, ref := range reference.FindAllString(list, -1) {
			if number, isLocal := parseReference(ref, repo); isLocal {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

// parseReference returns the number in a reference, and whether it belongs to repo.
// If repo is empty, any repository may be the project's.
func parseReference(ref string, repo changelog.Repository) (number int, isLocal bool) {
	repoPath, numberText, _ := strings.Cut(ref, "#")
	if strings.Contains(ref, "://") {
		match := forgeURL.FindStringSubmatch(ref)
		if match == nil || strings.HasPrefix(match[2], "commit") {
			return 0, false
		}
		repoPath = match[1]
		numberText = match[3]
	}
	number, err := changelog.ParseNumber(numberText)
	if err != nil {
		return 0, false
	}
	isLocal = repoPath == "" || repo == "" || strings.EqualFold(repoPath, repo.Path())
	return number, isLocal
}

// numbersIn returns the numbers in a text such as "#12-#13".
func numbersIn(text string) []int {
	var numbers []int
	for _, numberText := range digits.FindAllString(text, -1) {
		if number, err := changelog.ParseNumber(numberText); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
