package scaffold

import (
	"cmp"
	"reflect"
	"regexp"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/forge"
	"changesite/internal/read/yamlfile"
)

func TestAddressesOfRemotes(t *testing.T) {
	for remote, want := range map[string][2]string{
		"git@github.com:Example/App.git": {
			"https://github.com/Example/App", "https://example.github.io/App/",
		},
		"ssh://git@github.com:22/example/app": {
			"https://github.com/example/app", "https://example.github.io/app/",
		},
		"https://token@github.com/example/app/?token=too": {
			"https://github.com/example/app", "https://example.github.io/app/",
		},
		"https://github.com/Example/example.github.io": {
			"https://github.com/Example/example.github.io", "https://example.github.io/",
		},
		"https://gitlab.com/group/team/app.git": {"https://gitlab.com/group/team/app", ""},
		"git@work:example/app.git":              {},
		"mirrors/app.git":                       {},
		"mirrors.old/app:2.git":                 {},
		"../app.git":                            {},
		"file:///srv/app.git":                   {},
		`C:\repos\app.git`:                      {},
		"":                                      {},
	} {
		repository := forge.FromRemote(remote)
		if got := [2]string{string(repository), PagesURL(repository)}; got != want {
			t.Errorf("%s: got %q, want %q", remote, got, want)
		}
	}
}

func TestConfigReadsBack(t *testing.T) {
	for _, want := range []changelog.Config{{}, {Title: "1.10", Tag: "{number}"}, {Title: "a: b #c"}} {
		if got, diags := yamlfile.DecodeConfig("", Config(want)); len(diags) > 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, diags, want)
		}
	}
}

func TestExamplesInTheConfigAreValid(t *testing.T) {
	text := regexp.MustCompile(`(?m)^# (\w+: )`).ReplaceAll(Config(changelog.Config{}), []byte("$1"))
	if got, diags := yamlfile.DecodeConfig("", text); len(diags) > 0 || got.Tag != "v{number}" {
		t.Errorf("got %+v, %v from:\n%s", got, diags, text)
	}
}

func TestIgnoring(t *testing.T) {
	for rules, want := range map[string]string{
		"":                "/public/\n",
		"*.o":             "*.o\n/public/\n",
		"*.o\r\n":         "*.o\r\n/public/\r\n",
		"# public\n":      "# public\n/public/\n",
		"publications\n":  "publications\n/public/\n",
		"a\r\npublic\r\n": "",
		"\ufeff/public/":  "",
		"!public/\n":      "",
	} {
		if got := withRuleForBuiltSite([]byte(rules)); string(got) != cmp.Or(want, rules) {
			t.Errorf("%q: got %q, want %q", rules, got, want)
		}
	}
}
