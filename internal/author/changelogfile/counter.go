package changelogfile

// A counter finds the most common value. In a tie, the first that was added wins.
type counter[T comparable] struct {
	counts map[T]int
	order  []T
}

func (t *counter[T]) add(value T) {
	if t.counts == nil {
		t.counts = map[T]int{}
	}
	if t.counts[value] == 0 {
		t.order = append(t.order, value)
	}
	t.counts[value]++
}

func (t *counter[T]) mostCommon(fallback T) T {
	best := fallback
	most := 0
	for _, value := range t.order {
		if t.counts[value] > most {
			best = value
			most = t.counts[value]
		}
	}
	return best
}
