package changelogfile

import (
	"slices"

	"changesite/internal/changelog"
)

// first returns the first value that passes a test.
func first[T any](values []T, test func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(values, test); i >= 0 {
		return values[i], true
	}
	return found, false
}

func every[T any](values []T, test func(T) bool) bool { return count(values, test) == len(values) }

func count[T any](values []T, test func(T) bool) int { return len(changelog.Filter(values, test)) }

func atMost[T any](n int, values []T) []T { return values[:min(n, len(values))] }

// trimEnd drops the values at the end that pass a test.
func trimEnd[T any](values []T, test func(T) bool) []T {
	for len(values) > 0 && test(values[len(values)-1]) {
		values = values[:len(values)-1]
	}
	return values
}
