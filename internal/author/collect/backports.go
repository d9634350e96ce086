package collect

import (
	"context"

	"changesite/internal/changelog"
	"changesite/internal/read/message"
)

// traceBackports sets the originals of each change.
func (c *collector) traceBackports(ctx context.Context, changes []*change) error {
	h := newHistory(c.git, c.links, c.revs)
	var originals []*change
	for _, ch := range changes {
		ch.originals = h.originalsOf(ctx, ch)
		originals = append(originals, ch.originals...)
	}
	if h.err != nil {
		return h.err
	}
	if err := c.addGitHubData(ctx, changelog.Distinct(originals)); err != nil {
		return err
	}
	if _, err := c.markOutside(ctx, changelog.Distinct(originals)); err != nil {
		return err
	}
	c.findKeptNotes(ctx, h, changes)
	// Only now are the pull requests of rebased commits known.
	for _, ch := range changes {
		ch.originals = onePerPR(ch.originals)
	}
	return h.err
}

// onePerPR keeps one original for each pull request. Among several, those that
// have none are dropped, as the cherry-picks' own messages cover them.
func onePerPR(originals []*change) []*change {
	if len(originals) < 2 {
		return originals
	}
	var kept []*change
	seen := map[int]bool{}
	for _, original := range originals {
		if original.pr != 0 && !seen[original.pr] {
			seen[original.pr] = true
			kept = append(kept, original)
		}
	}
	return kept
}

// originalsOf returns what a change is a backport of. It sees through backports of backports.
func (h *history) originalsOf(ctx context.Context, ch *change) []*change {
	var originals []*change
	visited := map[*change]bool{}

	var visit func(current *change) (isBackport bool)
	visit = func(current *change) (isBackport bool) {
		for _, source := range h.sourcesOf(ctx, current) {
			if source == nil || samePR(source, current) || samePR(source, ch) {
				continue
			}
			isBackport = true
			if visited[source] {
				continue
			}
			visited[source] = true
			sourceIsBackport := visit(source)
			if !sourceIsBackport {
				originals = append(originals, source)
			}
		}
		return isBackport
	}
	visit(ch)
	return originals
}

// firstWithSamePR returns the change that a pick has its number from, or else the pick itself.
func (h *history) firstWithSamePR(ctx context.Context, pick *change) *change {
	found := h.search(ctx, func(index *changeIndex) *change {
		for _, other := range index.allByPR[pick.pr] {
			if other.last().Hash != pick.last().Hash && !other.hasOnlyCherryPicks() {
				return other
			}
		}
		return nil
	})
	if found == nil {
		return pick
	}
	// What GitHub says of the number, it says of the original.
	original := *found
	original.pull = pick.pull
	original.description = pick.description
	return &original
}

func samePR(a, b *change) bool {
	return a.pr != 0 && a.pr == b.pr
}

// sourcesOf returns the changes that ch directly repeats, with nil for one that cannot be found.
func (h *history) sourcesOf(ctx context.Context, ch *change) []*change {
	messages := ch.messages()
	if len(messages) > 0 && messages[0].IsReapply() {
		revert := h.revertedBy(ctx, ch)
		if revert == nil {
			return nil
		}
		return []*change{h.revertedBy(ctx, revert)}
	}

	var sources []*change
	for _, m := range messages {
		for _, pr := range m.BackportOf.PRs {
			sources = append(sources, h.findPR(ctx, pr))
		}
		if len(sources) > 0 {
			return sources
		}
	}
	if !ch.hasOnlyCherryPicks() {
		return nil // a pull request that has work of its own is no backport
	}
	for _, c := range ch.nonMerges() {
		for _, hash := range c.pickedFrom() {
			source := h.findCommit(ctx, hash)
			if source == nil {
				source = h.findBySubject(ctx, c, ch.pr)
			}
			sources = append(sources, source)
		}
	}
	return sources
}

// findBySubject goes by the original's number, which a cherry-pick's subject still has.
// The backport's own may follow it, as in "Fix the crash (#5) (#9)".
func (h *history) findBySubject(ctx context.Context, pick *commit, backportPR int) *change {
	for _, pr := range []int{message.ParseSubject(pick.Title).PR, pick.PR} {
		if pr != 0 && pr != backportPR {
			return h.findPR(ctx, pr)
		}
	}
	return nil
}

// revertedBy returns the first change that a revert names, or nil.
func (h *history) revertedBy(ctx context.Context, revert *change) *change {
	for _, m := range revert.allMessages() {
		if len(m.Reverts.PRs) > 0 {
			return h.findPR(ctx, m.Reverts.PRs[0])
		}
		if len(m.Reverts.Commits) > 0 {
			return h.findCommit(ctx, m.Reverts.Commits[0])
		}
	}
	return nil
}
