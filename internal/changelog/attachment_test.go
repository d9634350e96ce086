package changelog

import "testing"

func TestLinksToAFile(t *testing.T) {
	const file = "files/a plan é.pdf"
	for text, want := range map[string]bool{
		"[Plan](<files/a plan é.pdf>)":           true,
		"[Plan](./files/a%20plan%20é.pdf#top)":   true,
		"See files/a%20plan%20%C3%A9.pdf.":       true,
		"[Key](files/a%20plan%20%C3%A9.pdf.sig)": false,
		"[Plan](a%20plan%20é.pdf)":               false,
	} {
		note := &Note{Text: text}
		for _, r := range []*Release{{Notes: []*Note{note}}, {Summary: text}, {Security: []Advisory{{URL: text}}}} {
			if got := r.LinksTo(file); got != want {
				t.Errorf("%s in %+v: got %t", text, r, got)
			}
		}
	}
	if r := (&Release{Downloads: []Download{{Name: "a plan é.pdf"}}}); !r.LinksTo(file) {
		t.Error("a download does not count")
	}
}
