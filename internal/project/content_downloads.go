package project

import (
	"cmp"
	"io/fs"
	"path"

	"changesite/internal/changelog"
	"changesite/internal/read/checksum"
)

// hashDownloads gives the downloads that lie in files/ their hashes, and their URL unless they state one.
func (e *entry) hashDownloads() {
	for i := range e.stated.Downloads {
		d := &e.stated.Downloads[i]
		if file, ok := e.origin.Local(d.Name); ok {
			d.URL = cmp.Or(d.URL, FilesDir+"/"+changelog.EscapePath(file))
			e.hashLocal(d, path.Join(e.name, FilesDir, file))
		}
	}
	e.stated.ForgetHashes()
}

// placeDownloads gives each download the config's group and URL, unless it has its own.
func placeDownloads(r *changelog.Release, config *changelog.Config) {
	for i := range r.Downloads {
		d := &r.Downloads[i]
		if d.Group == "" {
			d.Group = config.DownloadGroup(d.Name)
		}
		if d.URL == "" {
			d.URL = config.DownloadURL(r.Version, d.Name)
		}
	}
}

// hashLocal gives a download the hashes of its file, and reports those that the release states otherwise.
func (e *entry) hashLocal(d *changelog.Download, file string) {
	actual, err := measure(e.fsys, file, *d)
	if err != nil {
		e.diags = append(e.diags, unreadable(file, err))
		return
	}
	for _, hash := range actual.Hashes() {
		recorded, pos := e.stated.RecordedHash(d.Name, hash.Algorithm)
		if recorded != "" && recorded != hash.Hex {
			e.diags.Errorf(pos, "the %s hash of %s is %s, not this; restore the file, or correct the hash",
				hash.Algorithm, file, hash.Hex)
		}
	}
	*d = actual
}

func measure(fsys fs.FS, name string, d changelog.Download) (changelog.Download, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return d, err
	}
	defer file.Close()
	return checksum.Measure(file, d)
}
