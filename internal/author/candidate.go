package author

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/project"
)

// finalDraft returns the draft that a pre-release leads to, if it has anything for that to take, or nil.
func finalDraft(proj *project.Project, v changelog.Version) (*Editor, error) {
	draft := proj.Find(finalOf(v))
	if !v.Prerelease() || draft == nil || !draft.Draft {
		return nil, nil
	}
	if len(draft.Notes) == 0 && draft.Previous.IsZero() {
		return nil, nil
	}
	if source := proj.SourceOfNotes(draft.Version); source != nil {
		return nil, fmt.Errorf("%s has notes in the draft %s, which changesite does not move; release %s there",
			source.Name, draft.Version, v)
	}
	return Edit(proj.Own(), draft.Version), nil
}

// takeFromFinal moves a draft's notes to its candidate. The draft keeps its keys, and shows the
// notes again as those of its pre-release. For that it gives up its "previous", which would skip the candidate.
func (c *Cut) takeFromFinal(candidate, final *Editor) error {
	notes := final.Release.Notes
	candidate.takeNotes(notes)
	candidate.Change(func(r *changelog.Release) { r.Previous = cmp.Or(r.Previous, final.Release.Previous) })
	final.Change(func(r *changelog.Release) {
		r.Notes = nil
		r.Previous = changelog.Version{}
	})
	if err := takeLinkedFiles(candidate, final); err != nil {
		return err
	}
	c.Name = candidate.Name()
	return final.Save(c.Transaction)
}

// takeLinkedFiles gives a candidate the files that the draft's notes link to. The draft keeps its
// copies, as its own text may link to them too. It keeps none that is hidden, as that would then be published.
func takeLinkedFiles(candidate, final *Editor) error {
	shown := changelog.Published([]*changelog.Release{final.Release}, true)[0]
	for _, name := range final.Origin().Files {
		file := path.Join(project.FilesDir, name)
		if !slices.ContainsFunc(final.Release.Notes, func(n *changelog.Note) bool { return n.LinksTo(file) }) {
			continue
		}
		isHidden := !shown.LinksTo(file)
		if isHidden && candidate.MoveAttachment(final.Origin(), file) {
			continue
		}
		if err := candidate.CopyAttachment(final.Origin(), file); err != nil {
			return err
		}
	}
	return nil
}
