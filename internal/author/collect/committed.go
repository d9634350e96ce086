package collect

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/project"
	"changesite/internal/read"
	"changesite/internal/read/yamlfile"
)

// A committedFile is a note file that was committed with the change that it describes.
type committedFile struct {
	hash string // of the commit that adds it
	name string // from the repository's root
}

// findCommittedFiles sets the noteFiles of each change.
func (c *collector) findCommittedFiles(ctx context.Context, changes []*change) error {
	// Where the history is another repository's, a folder of the same name counts.
	content := project.Content(c.prefix) + c.Project.Content
	added, err := c.git.AddedFiles(ctx, nonMergeHashes(changes), string(content))
	if err != nil {
		return err
	}
	for _, ch := range changes {
		for _, commit := range ch.nonMerges() {
			for _, name := range added[commit.Hash] {
				if isNoteFile(content, name) && !isCollectedForOther(name, ch) {
					ch.noteFiles = append(ch.noteFiles, committedFile{commit.Hash, name})
				}
			}
		}
	}
	return nil
}

func isNoteFile(content project.Content, name string) bool {
	_, err := changelog.ParseVersion(path.Base(path.Dir(name)))
	return err == nil && content.RoleOf(name) == project.HoldsNotes
}

// isCollectedForOther reports whether a change merely commits what collect wrote about another one.
func isCollectedForOther(file string, ch *change) bool {
	stem, _ := project.YAMLStem(path.Base(file))
	pr, hash := parseStem(stem)
	if hash != "" {
		return true // no commit can hold its own hash
	}
	return pr != 0 && ch.pr != 0 && !slices.Contains(ch.prs(), pr)
}

// locateCommittedFiles returns the names of a change's files within the project, less those that have moved.
func (c *collector) locateCommittedFiles(ch *change) []string {
	var names []string
	for _, file := range ch.noteFiles {
		releaseFolder := path.Base(path.Dir(file.name))
		name := path.Join(string(c.Project.Content), releaseFolder, path.Base(file.name))
		if read.Exists(c.Project.FS, name) {
			names = append(names, name)
		}
	}
	return names
}

// readCommittedFiles returns the notes of a change on another branch, where the site would never see them.
func (c *collector) readCommittedFiles(ctx context.Context, ch *change) ([]*changelog.Note, error) {
	var notes []*changelog.Note
	for _, file := range ch.noteFiles {
		text, err := c.committedText(ctx, file)
		if err != nil {
			return nil, err
		}
		written, diags := yamlfile.DecodeNotes(file.name, text)
		if diags.Err() != nil {
			c.Logf("%s cannot be read in %.12s (%s); add its note by hand.", file.name, file.hash, diags[0].Message)
			continue
		}
		kept, err := c.keptVersion(ctx, ch, file, text)
		if err != nil {
			return nil, err
		}
		if kept.notes != nil {
			ch.keptNotes = append(ch.keptNotes, kept)
			written = nil
			for _, note := range kept.notes {
				written = append(written, detached(note))
			}
		}
		for _, note := range written {
			notes = append(notes, c.completeCommitted(note, ch))
		}
	}
	return notes, nil
}

// keptVersion returns what the project has made of a file that a cherry-pick brought along unchanged.
func (c *collector) keptVersion(ctx context.Context, ch *change, file committedFile, text []byte) (keptNotes, error) {
	for _, pick := range ch.nonMerges() {
		for _, hash := range pick.pickedFrom() {
			original, found, err := c.git.FileAt(ctx, hash, file.name)
			if err != nil {
				return keptNotes{}, err
			}
			if found && bytes.Equal(original, text) {
				kept := c.findKeptFile(path.Base(file.name))
				kept.original = ch
				return kept, nil
			}
		}
	}
	return keptNotes{}, nil
}

// committedText returns a file as it is at the end of the range or, if it has moved since, as it was added.
func (c *collector) committedText(ctx context.Context, file committedFile) ([]byte, error) {
	text, found, err := c.git.FileAt(ctx, c.revs.toHash, file.name)
	if err != nil || found {
		return text, err
	}
	text, _, err = c.git.FileAt(ctx, file.hash, file.name)
	return text, err
}

// completeCommitted adds the keys that a written note lacks. The pull request that it names stays.
func (c *collector) completeCommitted(written *changelog.Note, ch *change) *changelog.Note {
	original := ch
	if len(ch.originals) == 1 {
		original = ch.originals[0]
	}
	note := c.withKeys([]changelog.Note{*written}, original, ch)[0]
	note.PR = cmp.Or(written.PR, note.PR)
	related := changelog.Distinct(append(note.Related, ch.pr))
	note.Related = slices.DeleteFunc(related, func(pr int) bool { return pr == note.PR })
	return note
}
