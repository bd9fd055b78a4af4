package config

import (
	"regexp"
	"strings"
	"unicode"

	"aievals/internal/project/input"
)

// Windmill says where the engine of that name runs artifacts.
type Windmill struct {
	URL, Workspace string
	// TokenEnv names the variable that holds the token.
	TokenEnv string
	// StubHost is this machine, as Windmill's workers reach it, or empty.
	StubHost string
}

var (
	workspaceID = regexp.MustCompile(`^\w+(-\w+)*$`)
	hostName    = regexp.MustCompile(`^[\w.-]+$|^[0-9A-Fa-f.]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*$`)
)

func (w *Windmill) read(section input.Value, scalar func(path string, read func(input.Value))) {
	section.Map("url", "workspace", "token_env", "stub_host")
	matching := func(v input.Value, form *regexp.Regexp, what string) string {
		if !form.MatchString(v.Word()) {
			v.Failf("expected %s", what)
		}
		return v.Word()
	}
	scalar("windmill.url", func(v input.Value) { w.URL = strings.TrimSuffix(readBaseURL(v, "token_env"), "/api") })
	scalar("windmill.workspace", func(v input.Value) { w.Workspace = matching(v, workspaceID, "a workspace's id, such as evals") })
	scalar("windmill.token_env", func(v input.Value) {
		w.TokenEnv = matching(v, showableName, "a variable's name, such as WINDMILL_TOKEN, and not the token itself")
	})
	scalar("windmill.stub_host", func(v input.Value) {
		w.StubHost = matching(v, hostName, "a host's name or address, without a scheme or port")
	})
}

// CheckURL returns an *input.Error unless the settings name a server.
func (w Windmill) CheckURL() error {
	if w.URL == "" {
		return input.Errorf("the windmill engine needs windmill.url in %s, or the variable AI_EVALS_WINDMILL_URL", FileName)
	}
	return nil
}

// Token returns an *input.Error unless all that running a job takes is set.
func (w Windmill) Token(getenv func(string) string) (string, error) {
	if err := w.CheckURL(); err != nil {
		return "", err
	}
	token := strings.TrimSpace(getenv(w.TokenEnv))
	switch {
	case w.Workspace == "":
		return "", input.Errorf("the windmill engine needs windmill.workspace in %s, or the variable AI_EVALS_WINDMILL_WORKSPACE", FileName)
	case token == "":
		return "", input.Errorf("the variable %s is not set: export a Windmill superadmin's token in it", w.TokenEnv)
	case strings.ContainsFunc(token, unicode.IsControl):
		return "", input.Errorf("the variable %s holds a line break or another control character", w.TokenEnv)
	}
	return token, nil
}
