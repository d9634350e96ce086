package serve

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"changesite/internal/project"
	"changesite/internal/testenv"
)

// A preview is a running server, and the project that it watches.
type preview struct {
	*testing.T
	dir, origin string
}

func start(t *testing.T, archive string) *preview {
	p := &preview{T: t, dir: filepath.Join(t.TempDir(), "my project")}
	p.must(os.CopyFS(p.dir, testenv.Project(archive)))
	p.serve(p.dir)
	return p
}

// serve names the project's folder as a user did.
func (p *preview) serve(dir string) {
	listener, err := Listen(p.Context(), "127.0.0.1", 0, true)
	p.must(err)
	p.origin = "http://" + listener.Addr().String()

	ended := make(chan error)
	server := &Server{Location: project.Find(dir, false), Host: "127.0.0.1", Report: func(Outcome) {}}
	go func() { ended <- server.Serve(p.Context(), listener) }()
	p.Cleanup(func() { p.must(<-ended) })
}

func (p *preview) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *preview) path(name string) string { return filepath.Join(p.dir, name) }

func (p *preview) write(name, text string) {
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o666))
}

// get returns the status, any redirect and the body, as one text.
func (p *preview) get(path, host string) string {
	request, err := http.NewRequestWithContext(p.Context(), http.MethodGet, p.origin+path, nil)
	p.must(err)
	request.Host = host
	response, err := http.DefaultTransport.RoundTrip(request)
	p.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	p.must(err)
	return response.Status + " " + response.Header.Get("Location") + "\n" + string(body)
}

// await waits until a page has each text, or lacks one that starts with "!".
func (p *preview) await(path string, texts ...string) {
	p.Helper()
	deadline := time.Now().Add(20 * time.Second)
	for {
		page := p.get(path, "")
		if matches(page, texts) {
			return
		}
		if time.Now().After(deadline) {
			p.Fatalf("%s never matched %q:\n%s", path, texts, page)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func matches(page string, texts []string) bool {
	for _, text := range texts {
		text, unwanted := strings.CutPrefix(text, "!")
		if strings.Contains(page, text) == unwanted {
			return false
		}
	}
	return true
}

const smallProject = `
-- changesite.yaml --
base_url: https://example.com/app/
-- content/v1.0.0/release.yaml --
notes: [First words]
-- content/v1.0.0/files/page.html --
<body>as it is</body>
-- content/unreleased/next.yaml --
text: Coming soon
`

func TestAnswersAsPagesWould(t *testing.T) {
	t.Parallel()
	p := start(t, smallProject)
	p.await("/", "302 Found /app/\n")
	p.await("/app/v1.0.0?q=1", "302 Found /app/v1.0.0/?q=1\n")
	p.await("/app/v1.0.0/", "200 OK", "First words", "live.js")
	p.await("/app/unreleased/", "Coming soon")
	p.await("/app/v1.0.0/files/page.html", "\n<body>as it is</body>\n", "!live.js")
	for _, path := range []string{
		"/v1.0.0/",
		"/app/v9/deep/",
		"/app/changesite.yaml",
		"/app/../changesite.yaml",
		"/app/v1.0.0/release.yaml",
	} {
		p.await(path, "404 Not Found", "Page not found")
	}
	if _, err := os.Stat(p.path("public")); err == nil {
		t.Error("the preview wrote public/")
	}
}

func TestRefusesForeignHosts(t *testing.T) {
	t.Parallel()
	p := start(t, smallProject)
	for host, want := range map[string]string{
		"localhost:1":          "200",
		"[::1]:1":              "200",
		"app.localhost":        "200",
		"other.test":           "403",
		"localhost.other.test": "403",
		"192.0.2.1":            "403",
	} {
		if got := p.get("/app/", host); !strings.HasPrefix(got, want) {
			t.Errorf("Host %s: %.20q", host, got)
		}
	}
}

func TestFollowsChanges(t *testing.T) {
	t.Parallel()
	p := start(t, smallProject)
	p.await("/app/v1.0.0/", "First words")

	for _, text := range []string{"Saved by rename", "And again"} {
		p.write("content/v1.0.0/.tmp", "notes: ["+text+"]")
		p.must(os.Rename(p.path("content/v1.0.0/.tmp"), p.path("content/v1.0.0/release.yaml")))
		p.await("/app/v1.0.0/", text)
	}

	for _, text := range []string{"In a new folder", "In a folder made again"} {
		p.write("content/v2.0.0/a.yaml", "text: "+text)
		p.await("/app/v2.0.0/", text)
		p.write("content/v2.0.0/a.yaml", "text: Edited there")
		p.await("/app/v2.0.0/", "Edited there")
		p.must(os.RemoveAll(p.path("content/v2.0.0")))
		p.await("/app/v2.0.0/", "404 Not Found")
	}

	p.must(os.Rename(p.path("content/v1.0.0"), p.path("content/v1.5.0")))
	p.await("/app/v1.5.0/", "And again")
	p.write("content/v1.5.0/release.yaml", "notes: [In a moved folder]")
	p.await("/app/v1.5.0/", "In a moved folder")

	p.write("layouts/home.html", "<body>Own home</body>")
	p.await("/app/", "Own home")
	p.write("assets/custom.css", "body { color: hotpink }")
	p.await("/app/404.html", "#ff69b4")
	p.write("changesite.yaml", "title: Moved")
	p.await("/v1.5.0/", "<title>Moved v1.5.0")
}

func TestSurvivesTheProjectBeingReplaced(t *testing.T) {
	t.Parallel()
	p := start(t, smallProject)
	p.await("/app/v1.0.0/", "First words")
	p.must(os.RemoveAll(p.dir))
	p.write("content/v3.yaml", "notes: [Another branch]")
	p.await("/v3/", "Another branch")
	p.write("content/v3.yaml", "notes: [Still watched]")
	p.await("/v3/", "Still watched")
}

func TestShowsErrorsOverTheLastGoodSite(t *testing.T) {
	t.Parallel()
	p := start(t, "-- content/v1.yaml --\nnots: []")
	p.await("/", "500", "content/v1.yaml:1:1", "live.js")
	p.write("content/v1.yaml", "notes: [Good words]")
	p.await("/v1/", "Good words", "!changesite-overlay")
	p.write("content/v2.yaml", "\n<b>: x")
	p.await("/v1/", "Good words", "changesite-overlay", "content/v2.yaml:2:1: unknown key &#34;&lt;b&gt;")
	p.must(os.Remove(p.path("content/v2.yaml")))
	p.await("/v1/", "Good words", "!changesite-overlay")

	p.write("layouts/release.html", "\n{{.Nonsense}}")
	p.await("/v1/", "Good words", "layouts/release.html:2:")
	p.must(os.RemoveAll(p.path("layouts")))
	p.await("/v1/", "Good words", "!changesite-overlay")
}

func TestShowsAnErrorInALayoutOverEveryPage(t *testing.T) {
	t.Parallel()
	p := start(t, "-- content/v1.yaml --\nnotes: [Good words]")
	p.await("/v1/", "Good words")
	p.write("layouts/note.html", "\n{{.Nonsense}}")
	p.await("/upgrade/", "200 OK", "layouts/note.html:2:")
	p.await("/v1/", "200 OK", "Good words", "layouts/note.html:2:")
	p.await("/v1/upgrade.json", "200 OK", "Good words")
}

func TestShowsWarnings(t *testing.T) {
	t.Parallel()
	p := start(t, "-- content/v1.yaml --\n-- assets/custom.css --\nbody { color: red")
	p.await("/", "200 OK", "changesite-warnings", "assets/custom.css:", "!changesite-overlay")
	p.write("assets/custom.css", "body { color: red }")
	p.await("/", "!changesite-warnings")
}

func TestHashesTheFilesOfARenamedRelease(t *testing.T) {
	t.Parallel()
	p := start(t, "-- content/v1/release.yaml --\ndownloads: [{name: a.txt}]\n-- content/v1/files/a.txt --\nold")
	p.await("/v1/", "200 OK")
	p.must(os.Rename(p.path("content/v1"), p.path("content/v2")))
	p.await("/v2/", "200 OK")
	p.write("content/v2/files/a.txt", "new")
	p.await("/v2/", fmt.Sprintf("%x", sha256.Sum256([]byte("new"))))
}

func TestBusyPort(t *testing.T) {
	busy, err := Listen(t.Context(), "127.0.0.1", 0, true)
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	port := busy.Addr().(*net.TCPAddr).Port
	if _, err := Listen(t.Context(), "127.0.0.1", port, true); err == nil {
		t.Error("a port that was insisted on moved")
	}
	next, err := Listen(t.Context(), "127.0.0.1", port, false)
	if err != nil || next.Addr().(*net.TCPAddr).Port <= port {
		t.Fatalf("got %v, %v", next, err)
	}
	next.Close()
}

func TestOutlivesItsWorkingFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a working folder cannot be removed")
	}
	p := &preview{T: t, dir: filepath.Join(t.TempDir(), "notes")}
	p.write("content/v1.yaml", "- First words")
	t.Chdir(p.dir)
	p.serve(".")
	p.await("/v1/", "First words")
	p.must(os.RemoveAll(p.dir))
	p.await("/v1/", "there is no folder")
	p.write("content/v1.yaml", "- Back again")
	p.await("/v1/", "Back again", "!changesite-overlay")
}
