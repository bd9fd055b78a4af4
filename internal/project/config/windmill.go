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
