package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"changesite/internal/deliver/serve"
	"changesite/internal/project"
	"changesite/internal/testenv"
)

// startPreview serves a project, and returns the URL of the server.
func startPreview(t *testing.T, dir string) string {
	listener, err := serve.Listen(t.Context(), "127.0.0.1", 0, true)
	must(t, err)
	server := &serve.Server{Location: project.Find(dir, false), Host: "127.0.0.1", Report: func(serve.Outcome) {}}
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context(), listener) }()
	t.Cleanup(func() { must(t, <-ended) })
	return "http://" + listener.Addr().String() + "/"
}

func TestPreviewReloadsManyTabsInPlace(t *testing.T) {
	t.Parallel()
	const connectionsPerHost = 6 // if each tab held one of them, one more tab would never load
	first := newTab(chromium(t), t, chromedp.WithNewBrowserContext())
	dir := t.TempDir()
	must(t, os.CopyFS(dir, testenv.Project("-- content/v1.yaml --\n-- content/v2.yaml --\n")))
	save := func(last string) {
		notes := "notes:\n" + strings.Repeat("- Filler\n", 60) + "- " + last
		must(t, os.WriteFile(filepath.Join(dir, "content/v2.yaml"), []byte(notes), 0o666))
	}
	save("Before")
	home := startPreview(t, dir)

	visit := func(tab *tab, path string) {
		tab.home = home
		tab.visit(path)
		tab.eval("scrollTo(0, 1500)")
	}
	const state = `[
		$$("[data-note] .prose").at(-1).textContent.trim(),
		Math.round(scrollY),
		texts(".changesite-overlay pre").slice(0, "content/v1.yaml:2:1".length),
	]`

	visit(first, "v2/")
	must(t, os.WriteFile(filepath.Join(dir, "content/v1.yaml"), []byte("\nnots: x"), 0o666))
	first.expect(state, "Before,1500,content/v1.yaml:2:1")
	must(t, os.WriteFile(filepath.Join(dir, "content/v1.yaml"), nil, 0o666))
	first.expect(state, "Before,1500,")

	tabs := []*tab{first}
	for i := range connectionsPerHost {
		tab := newTab(first.ctx, t)
		visit(tab, []string{"upgrade/", "v2/"}[i%2])
		tabs = append(tabs, tab)
	}
	save("After")
	for _, tab := range tabs {
		tab.expect(state, "After,1500,")
	}
}

func TestPreviewKeepsFoldsAndPlaceAndFollowsTheBaseURL(t *testing.T) {
	t.Parallel()
	tab := newTab(chromium(t), t, chromedp.WithNewBrowserContext())
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "content"), 0o777))
	// Each save is one step. Else the file is built while it is empty, and a page may outlive its styles.
	write := func(name, text string) {
		draft := filepath.Join(t.TempDir(), "draft")
		must(t, os.WriteFile(draft, []byte(text), 0o666))
		must(t, os.Rename(draft, filepath.Join(dir, name)))
	}
	release := "summary: <details><summary>More</summary>Folded</details>\nnotes:\n"
	notes := strings.Repeat("- Filler\n", 50) + "- {text: Here, pr: 7}\n" + strings.Repeat("- Filler\n", 50)
	write("content/v1.yaml", release+notes)
	tab.home = startPreview(t, dir)
	tab.visit("v1/?a=b")
	tab.eval(`$$(".prose details")[0].open = true`)
	tab.eval(`scrollBy(0, $$("#pr-7")[0].getBoundingClientRect().top - 200)`)

	const state = `[
		location.pathname + location.search,
		$$("[data-note]").length,
		$$(".prose details")[0].open,
		Math.abs($$("#pr-7")[0].getBoundingClientRect().top - 200) < 2,
	]`
	// The URL moves before the page reloads, so the next save must wait for a new document.
	save := func(name, text, want string) {
		tab.eval(`window.isOld = true`)
		write(name, text)
		tab.expect(`!window.isOld && document.readyState`, "complete")
		tab.expect(state, want)
	}
	save("content/v1.yaml", release+"- Above\n- Above too\n"+notes, "/v1/?a=b,103,true,true")
	save("changesite.yaml", "base_url: https://example.com/app/", "/app/v1/?a=b,103,true,true")
	save("changesite.yaml", "", "/v1/?a=b,103,true,true")

	// Some editors remove a file before they write it.
	must(t, os.Remove(filepath.Join(dir, "content/v1.yaml")))
	tab.expect(`document.documentElement.dataset.page + " " + document.readyState`, "missing complete")
	save("content/v1.yaml", release+notes, "/v1/?a=b,101,true,true")

	// This is how a page finds itself if base_url changed while it was reloading.
	tab.eval(`sessionStorage.setItem("changesite-base", "/v1/")`)
	tab.eval(`setTimeout(() => location.reload())`)
	tab.expect(`location.pathname + location.search`, "/?a=b")
}
