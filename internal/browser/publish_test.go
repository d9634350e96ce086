package browser

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"changesite/internal/testenv"
	"changesite/site"
)

// A host serves the site that was last published, with the headers of GitHub Pages.
type host struct {
	*testing.T
	site atomic.Pointer[site.Site]
	// lacking answers "not found" for the paths that contain it, as in the middle of a publish.
	lacking atomic.Pointer[string]
}

func openHost(t *testing.T, project string) (*tab, *host) {
	h := &host{T: t}
	h.publish(project)
	tab := borrowTab(t)
	tab.home = newOrigin(h) + "/"
	return tab, h
}

func (h *host) publish(project string) {
	built, err := site.Build(testenv.Project(project), site.Options{})
	must(h.T, err)
	h.site.Store(built)
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "max-age=600")
	if part := h.lacking.Load(); part != nil && strings.Contains(r.URL.Path, *part) {
		http.NotFound(w, r)
		return
	}
	built := h.site.Load()
	if content, err := fs.ReadFile(built, r.URL.Path[1:]); err == nil {
		tag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
		w.Header().Set("ETag", tag)
		if r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	Pages("/", built).ServeHTTP(w, r)
}

const (
	firstPublish = `
-- content/v1.0.0.yaml --
notes: [{pr: 1, text: An apple}]
-- content/v1.1.0.yaml --
notes: [{pr: 2, text: A pear}]
`
	// The release below the others gives every result another number.
	secondPublish = `
-- content/v0.9.0.yaml --
notes: [{pr: 9, text: A plum}]
-- content/v1.0.0.yaml --
notes: [{pr: 1, text: An apple}]
-- content/v1.1.0.yaml --
notes: [{pr: 2, text: A pear}, {pr: 3, text: An apple pie}]
-- content/v1.2.0.yaml --
notes: [{pr: 4, text: A fig}]
`
	suggested = `$$(".suggestions li").map((item) => item.dataset.pr).join(" ")`
)

func TestSearchOutlivesAPublish(t *testing.T) {
	t.Parallel()
	tab, host := openHost(t, firstPublish)
	tab.visit("search/?q=appl")
	tab.expect("prs()", "1")
	host.publish(secondPublish)
	tab.eval(`$("[data-search]").focus() ?? $("[data-search]").setSelectionRange(4, 4)`)
	tab.press("e")
	tab.expect("prs()", "3 1")

	// The page now comes from the cache, with the list of the old files.
	tab.visit("v1.0.0/")
	tab.visit("search/?q=appl")
	tab.expect("prs()", "3 1")
}

func TestQuickSearchOutlivesAPublish(t *testing.T) {
	t.Parallel()
	tab, host := openHost(t, firstPublish)
	tab.visit("v1.0.0/")
	tab.search("appl")
	tab.expect(suggested, "1")
	host.publish(secondPublish)
	tab.press("e")
	tab.expect(suggested, "3 1")
}

func TestCachedNotFoundIsForgotten(t *testing.T) {
	t.Parallel()
	tab, host := openHost(t, firstPublish)
	host.lacking.Store(new(".json"))
	tab.visit("search/?q=apple")
	tab.expect(`texts("[data-failure] button")`, "Try again")
	tab.visit("upgrade/")
	tab.expect("prs()", "")
	host.lacking.Store(nil)
	tab.visit("search/?q=apple")
	tab.expect("prs()", "1")
	tab.visit("upgrade/")
	tab.expect("prs()", "2")
}

func TestUpgradeOutlivesAPublish(t *testing.T) {
	t.Parallel()
	tab, host := openHost(t, firstPublish)
	tab.visit("upgrade/?from=v1.0.0&to=v1.1.0")
	tab.expect("prs()", "2")
	host.publish(secondPublish)
	tab.turnTo("upgrade/?from=v1.0.0&to=v1.2.0")
	tab.expect(`prs().split(" ").sort()`, "2,3,4")
}

func TestCopyOutlivesAPublish(t *testing.T) {
	t.Parallel()
	tab, host := openHost(t, firstPublish)
	expectCopy := func(want string) {
		t.Helper()
		if got := tab.eval(copiedText); !strings.HasSuffix(got, want) {
			t.Errorf("copied:\n%s\nwant it to end in:\n%s", got, want)
		}
	}
	tab.visit("upgrade/?from=v1.0.0&to=v1.1.0")
	tab.expect("prs()", "2")
	host.publish(strings.Replace(firstPublish, "{pr: 2,", "{pr: 3, text: A fig}, {pr: 2,", 1))
	expectCopy("- A fig (#3) (v1.1.0)\n- A pear (#2) (v1.1.0)\n")
	tab.expect("prs()", "3 2")

	// The Markdown keeps its length.
	host.publish(strings.Replace(firstPublish, "{pr: 2,", "{pr: 3, text: A nut}, {pr: 2,", 1))
	expectCopy("- A nut (#3) (v1.1.0)\n- A pear (#2) (v1.1.0)\n")
}

func TestCachedPageOutlivesItsBundles(t *testing.T) {
	t.Parallel()
	tab, host := openHost(t, firstPublish)
	tab.visit("search/")
	tab.eval(`fetch("../v1.0.0/").then((response) => response.text())`) // caches the page, but not its script
	host.publish(firstPublish + "-- changesite.yaml --\nwords: {Copied: Kopiert}\n")
	tab.visit("v1.0.0/")
	tab.expect(`$$(".suggestions").length`, "1")
}
