package serve

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"

	"changesite/internal/project"
)

const onlyChangelog = `
-- CHANGELOG.md --
## 1.0.0
- First words
-- content/posts/hello.md --
A post
-- layouts/home.html --
{{ partial "not ours" }}
-- assets/photo.txt --
private
`

func (p *preview) git(args ...string) {
	p.Helper()
	identity := []string{"-C", p.dir, "-c", "user.name=Example", "-c", "user.email=a@example.com"}
	cmd := exec.CommandContext(p.Context(), "git", append(identity, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_COMMITTER_DATE=2024-03-05T12:00:00Z")
	if out, err := cmd.CombinedOutput(); err != nil {
		p.Fatalf("%v: %s", err, out)
	}
}

func TestFollowsADiscoveredChangelog(t *testing.T) {
	t.Parallel()
	p := start(t, onlyChangelog)
	p.await("/1.0.0/", "First words", "!2024-03-05")
	p.await("/assets/photo.txt", "404 Not Found")
	p.write("CHANGELOG.md", "## 1.0.0\n- Saved")
	p.await("/1.0.0/", "Saved")

	p.git("init")
	p.git("commit", "--allow-empty", "-m", "Start")
	p.git("tag", "v1.0.0")
	p.await("/1.0.0/", "2024-03-05")
	p.git("pack-refs", "--all")
	p.git("tag", "--delete", "v1.0.0")
	p.await("/1.0.0/", "!2024-03-05")

	p.write("CHANGELOG-0.x.md", "## 0.9.0\n- Older")
	p.await("/0.9.0/", "Older")
	p.must(os.Remove(p.path("CHANGELOG-0.x.md")))
	p.await("/0.9.0/", "404 Not Found")
	p.must(os.Rename(p.path("CHANGELOG.md"), p.path("old.md")))
	p.await("/1.0.0/", "Saved", "changesite-overlay")
	p.must(os.Rename(p.path("old.md"), p.path("CHANGES.md")))
	p.await("/1.0.0/", "Saved", "!changesite-overlay")

	p.write("release-notes/changesite.yaml", "title: Configured\nsources: [../CHANGES.md]")
	p.await("/1.0.0/", "<title>Configured", "Saved")
	p.must(os.Remove(p.path("CHANGES.md")))
	p.await("/1.0.0/", "Saved", "changesite.yaml:2:", "cannot read the source")
	p.write("CHANGES.md", "## 1.0.0\n- Back again")
	p.await("/1.0.0/", "Back again", "!changesite-overlay")
}

func TestRefusesAFolderWithNothingToShow(t *testing.T) {
	listener, err := Listen(t.Context(), "127.0.0.1", 0, true)
	if err != nil {
		t.Fatal(err)
	}
	server := &Server{Location: project.Find(t.TempDir(), false)}
	if err := server.Serve(t.Context(), listener); err == nil {
		t.Error("it served")
	}
}

func TestAsksGitHubOnceAndShowsItsFailure(t *testing.T) {
	var asked atomic.Int32
	github := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		http.Error(w, `{"message": "Not Found"}`, http.StatusNotFound)
	}))
	defer github.Close()
	t.Setenv("GITHUB_API_URL", github.URL)
	t.Setenv("GITHUB_TOKEN", "example")
	config := "repository: " + github.URL + "/example/kiln\nforge: github\nsources: [CHANGELOG.md, github]\n"
	p := start(t, "-- changesite.yaml --\n"+config+"-- CHANGELOG.md --\n## 1.0.0\n- First words")
	p.await("/1.0.0/", "First words", "The releases on GitHub are missing", "!cannot be built")
	p.write("changesite.yaml", config+"title: Again")
	p.await("/1.0.0/", "<title>Again", "The releases on GitHub are missing")
	if asked.Load() != 1 {
		t.Errorf("GitHub was asked %d times", asked.Load())
	}
}

func TestFollowsWhatGitIgnores(t *testing.T) {
	t.Parallel()
	p := start(t, `
-- changesite.yaml --
sources: [docs/CHANGELOG.md]
-- docs/CHANGELOG.md --
## 1.0.0
- First words
`)
	p.git("init")
	p.write(".git/info/exclude", "docs")
	p.await("/1.0.0/", "git ignores")
	p.write(".git/info/exclude", "")
	p.await("/1.0.0/", "First words", "!git ignores")
	p.write("docs/.gitignore", "*.md")
	p.await("/1.0.0/", "git ignores")
	p.git("add", "--force", "docs")
	p.await("/1.0.0/", "First words", "!git ignores")
	p.git("rm", "--cached", "--force", "docs/CHANGELOG.md")
	p.await("/1.0.0/", "git ignores")
}
