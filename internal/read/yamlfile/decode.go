package yamlfile

import (
	"maps"
	"slices"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// DecodeRelease reads a release file by itself. The version is zero unless the
// file states it, and notes have only the ids that it states.
func DecodeRelease(file string, data []byte) (*changelog.Release, diag.List) {
	d := &decoder{file: file, data: data}
	r, _ := d.release()
	return r, d.diags
}

// DecodeNotes reads a note file by itself.
func DecodeNotes(file string, data []byte) ([]*changelog.Note, diag.List) {
	return new(Reader).Notes(file, data)
}

// ParseNote reads a note from the values of its keys, such as a command line
// gives, by the rules of a note file. The errors have no place.
func ParseNote(config *changelog.Config, values map[string][]string) (*changelog.Note, diag.List) {
	d := &decoder{kinds: newKindChecker(config)}
	root := &yaml.Node{Kind: yaml.MappingNode}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		root.Content = append(root.Content, &yaml.Node{Value: name}, d.nodeOf(values[name]))
	}
	n := noteObject.read(d, root)
	return n, d.diags
}

// nodeOf returns the node that texts would have if they stood in a file, in quotes.
// One text gives a single value, and any other number a list.
func (d *decoder) nodeOf(texts []string) *yaml.Node {
	var items []*yaml.Node
	for _, text := range texts {
		item := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
		if !utf8.ValidString(text) {
			d.errorf(item, "%.60q is not UTF-8; give the text in that encoding", text)
		}
		items = append(items, item)
	}
	if len(items) == 1 {
		return items[0]
	}
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

// DecodeConfig reads a config file.
func DecodeConfig(file string, data []byte) (changelog.Config, diag.List) {
	d := &decoder{file: file, data: data}
	var c changelog.Config
	if root := d.document(configObject.schema); root != nil {
		c = *configObject.read(d, root)
	}
	if len(c.Kinds) == 0 {
		c.Kinds = nil
	}
	return c, d.diags
}

// release also returns the file's root, as the place of later errors.
func (d *decoder) release() (*changelog.Release, *yaml.Node) {
	d.hashes = map[namedHash]recordedHash{}
	root := d.document(releaseObject.schema)
	switch {
	case root == nil:
		return new(changelog.Release), new(yaml.Node)
	case root.Kind == yaml.SequenceNode:
		return &changelog.Release{Notes: noteList.read(d, root)}, root
	}
	return releaseObject.read(d, root), root
}

// notes reads every note of the file: it may hold a list, or several documents.
func (d *decoder) notes() []*changelog.Note {
	var notes []*changelog.Note
	for _, root := range d.documents(noteObject.schema) {
		notes = append(notes, noteList.read(d, root)...)
	}
	if len(notes) == 0 && len(d.diags) == 0 {
		d.diags.Errorf(diag.Pos{File: d.file}, `this note file is empty; write "text: What changed", or delete it`)
	}
	for _, n := range notes {
		n.File = d.file
	}
	return notes
}

// A Reader decodes the files of one project, and checks their kinds against its
// config. It is safe for concurrent use.
type Reader struct{ kinds *kindChecker }

// NewReader returns a Reader for the project with this config.
func NewReader(config *changelog.Config) *Reader { return &Reader{newKindChecker(config)} }

// A ReleaseFile is a release as its file states it, with the places of the
// values that other files can contradict.
type ReleaseFile struct {
	*changelog.Release
	// HasVersionKey is set even if the key's value was refused.
	HasVersionKey           bool
	VersionPos, PreviousPos diag.Pos

	hashes map[namedHash]recordedHash
}

// Release decodes a release file.
func (r *Reader) Release(file string, data []byte) (*ReleaseFile, diag.List) {
	d := &decoder{file: file, data: data, kinds: r.kinds}
	release, root := d.release()
	version := releaseObject.placeOf(root, "version")
	return &ReleaseFile{
		Release:       release,
		HasVersionKey: version != root,
		VersionPos:    d.pos(version),
		PreviousPos:   d.pos(releaseObject.placeOf(root, "previous")),
		hashes:        d.hashes,
	}, d.diags
}

// Notes decodes a note file.
func (r *Reader) Notes(file string, data []byte) ([]*changelog.Note, diag.List) {
	d := &decoder{file: file, data: data, kinds: r.kinds}
	notes := d.notes()
	return notes, d.diags
}

// RecordedHash returns the hash that the file states for a download, or nothing.
func (f *ReleaseFile) RecordedHash(download, algorithm string) (hex string, pos diag.Pos) {
	recorded := f.hashes[namedHash{download, algorithm}]
	return recorded.hex, recorded.pos
}

// ForgetHashes frees what RecordedHash needs, which is larger than the downloads themselves.
func (f *ReleaseFile) ForgetHashes() { f.hashes = nil }
