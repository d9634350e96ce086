package changelog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/lazyregexp"
)

// TagOf returns the git tag of a version: the Tag pattern with {version} as
// written and {number} without its "v".
func (c *Config) TagOf(v Version) string {
	tag := strings.ReplaceAll(c.tagPattern(), "{version}", v.String())
	return strings.ReplaceAll(tag, "{number}", v.Number())
}

func (c *Config) tagPattern() string { return cmp.Or(c.Tag, "{version}") }

// VersionOfTag is the reverse of TagOf. It returns false for any other tag.
func (c *Config) VersionOfTag(tag string) (Version, bool) {
	pattern := strings.Replace(c.tagPattern(), "{number}", "{version}", 1)
	prefix, suffix, _ := strings.Cut(pattern, "{version}")
	v, err := ParseVersion(strings.TrimSuffix(strings.TrimPrefix(tag, prefix), suffix))
	if err != nil || v == Unreleased || c.TagOf(v) != tag {
		return Version{}, false
	}
	return v, true
}

// InferTag returns the pattern that most of the tags follow, such as
// "v{number}" or "app-{number}". It returns nothing if none holds a version.
func InferTag(tags []string) string {
	best := ""
	votes := map[string]int{}
	for _, tag := range tags {
		pattern, _, ok := splitTag(tag)
		if !ok {
			continue
		}
		votes[pattern]++
		if votes[pattern] > votes[best] {
			best = pattern
		}
	}
	return best
}

// tagPrefix has what stands before the version in its group. A prefix with
// digits, as in "k3s-v1.2", must end in a separator.
var tagPrefix = lazyregexp.New(`^([^\d]*|.*?[-/@_][vV]?)\d+[.-]\d`)

// splitTag returns a tag's pattern and its version. It returns false if the tag holds no version.
func splitTag(tag string) (pattern string, v Version, ok bool) {
	match := tagPrefix.FindStringSubmatch(tag)
	if match == nil {
		return "", v, false
	}
	prefix := match[1]
	v, err := ParseVersion(strings.TrimPrefix(tag, prefix))
	return prefix + "{number}", v, err == nil
}

// FitTag returns the pattern by which the most versions have one of the tags,
// or nothing. Of patterns that fit as well, it prefers one that ends in the
// product's name, and then the shortest. The name may be empty.
//
// A pattern with another name, such as "docs-v{number}", may be another
// product's. It counts only if it fits a third of the versions.
func FitTag(versions []Version, tags []string, name string) string {
	fits := slices.DeleteFunc(tagFits(versions, tags, name), func(f tagFit) bool {
		hasOtherName := f.product != "" && f.named == 0
		return hasOtherName && 3*f.count < len(versions)
	})
	if len(fits) == 0 {
		return ""
	}
	return slices.MaxFunc(fits, func(a, b tagFit) int {
		return cmp.Or(a.count-b.count, a.named-b.named, len(b.product)-len(a.product),
			strings.Compare(a.pattern, b.pattern))
	}).pattern
}

// A tagFit says how well a pattern fits a product's versions.
type tagFit struct {
	pattern string
	product string // the "cli" of "cli-v{number}"
	count   int    // of the versions that have a tag
	named   int    // the length of the name, if product ends in it
}

func tagFits(versions []Version, tags []string, name string) []tagFit {
	wanted := map[string]bool{}
	for _, v := range versions {
		wanted[v.key] = true
	}
	counts := map[string]int{}
	for _, tag := range Distinct(slices.Clone(tags)) {
		if pattern, v, ok := splitTag(tag); ok && wanted[v.key] {
			counts[pattern]++
		}
	}
	var fits []tagFit
	for pattern, count := range counts {
		fit := tagFit{pattern: pattern, product: tagEnding.ReplaceAllString(pattern, ""), count: count}
		if strings.HasSuffix(strings.ToLower(fit.product), strings.ToLower(name)) {
			fit.named = len(name)
		}
		fits = append(fits, fit)
	}
	return fits
}

var tagEnding = lazyregexp.New(`(?:(?:^|[-/@_])[vV]?)?\{number\}$`)
