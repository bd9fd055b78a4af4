package config

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"aievals/internal/model/provider"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// The names that Chat Completions servers give to the cap on output.
const (
	maxTokens           = "max_tokens"
	maxCompletionTokens = "max_completion_tokens"
)

// Provider is a server that answers for models.
type Provider struct {
	Name    string
	API     run.API
	BaseURL string
	// APIKeyEnv names the variable that holds the key; it is empty when none is needed. Do not print it: users paste
	// keys here.
	APIKeyEnv string
	// RequestsPerMinute, TokensPerMinute and MaxConcurrency are shared by all workers. Zero is no limit.
	RequestsPerMinute, TokensPerMinute, MaxConcurrency int
	// TimeoutSeconds bounds one call. Zero leaves that to the attempt's time limit.
	TimeoutSeconds float64
	// MaxTokensField is max_tokens or max_completion_tokens.
	MaxTokensField string
	// Declared: the settings file names this provider.
	Declared bool

	// listPriced: it is a built-in provider at its own address, so the built-in prices hold.
	listPriced bool
	// keyLine is where the file sets api_key_env, or else names the provider.
	keyLine int
}

// BuiltinProviders gives those that need no entry in the settings.
func BuiltinProviders() map[string]Provider {
	providers := map[string]Provider{}
	for _, p := range []Provider{
		{Name: "openai", API: run.APIOpenAIResponses, BaseURL: "https://api.openai.com/v1", APIKeyEnv: "OPENAI_API_KEY", MaxTokensField: maxCompletionTokens},
		{Name: "anthropic", API: run.APIAnthropic, BaseURL: "https://api.anthropic.com", APIKeyEnv: "ANTHROPIC_API_KEY"},
		{Name: "gemini", API: run.APIOpenAIChat, BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", APIKeyEnv: "GEMINI_API_KEY"},
		{Name: "deepseek", API: run.APIOpenAIChat, BaseURL: "https://api.deepseek.com/v1", APIKeyEnv: "DEEPSEEK_API_KEY"},
		{Name: "openrouter", API: run.APIOpenAIChat, BaseURL: "https://openrouter.ai/api/v1", APIKeyEnv: "OPENROUTER_API_KEY"},
		{Name: "ollama", API: run.APIOpenAIChat, BaseURL: "http://127.0.0.1:11434/v1"},
	} {
		p.MaxTokensField, p.listPriced = cmp.Or(p.MaxTokensField, maxTokens), true
		providers[p.Name] = p
	}
	return providers
}

var (
	providerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// Many keys are legal names for a variable, so a name is shown only if it is made of short upper-case words.
	showableName = regexp.MustCompile(`^[A-Z0-9]{0,15}(_[A-Z0-9]{0,15})*$`)
)

// Key returns the provider's key, which is empty if it needs none.
func (p Provider) Key(getenv func(string) string) (string, error) {
	if p.APIKeyEnv == "" {
		return "", nil
	}
	key := strings.TrimSpace(getenv(p.APIKeyEnv))
	variable, hint := p.APIKeyEnv, "export the key of "+p.Name+" in it"
	if !showableName.MatchString(variable) {
		variable, hint = "that it names", "api_key_env takes a variable's name, not the key itself"
	}
	var mistake input.Error
	switch {
	case key == "":
		mistake.Message = "the variable " + variable + " is not set: " + hint
	case strings.ContainsFunc(key, unicode.IsControl):
		mistake.Message = "the variable " + variable + " holds a line break or another control character"
	default:
		return key, nil
	}
	if p.Declared {
		mistake.File, mistake.Line, mistake.Field = FileName, p.keyLine, "providers."+p.Name+".api_key_env"
	}
	return "", &mistake
}

func (s *Settings) readProviders(v input.Value) {
	for _, name := range v.Keys() {
		entry := v.Get(name)
		switch {
		case name == run.ScriptedProvider:
			entry.Failf("this name belongs to the scripted models: choose another")
		case !providerName.MatchString(name):
			entry.Failf("expected a name of letters, digits, dots, dashes and underscores")
		default:
			s.Providers[name] = readProvider(name, entry, s.Providers[name])
		}
	}
}

// readProvider lays an entry over p, which is the built-in provider of that name or zero.
func readProvider(name string, v input.Value, p Provider) Provider {
	providerKeys.check(v)
	if p.Name == "" {
		v.Get("api").Required(fmt.Sprint("one of ", provider.Names()))
		v.Get("base_url").Required("a URL such as http://127.0.0.1:8080/v1")
	}
	p.Name, p.Declared = name, true
	p.API = cmp.Or(input.OneOf(v.Get("api"), provider.Names()...), p.API)
	if address := readBaseURL(v.Get("base_url"), "api_key_env"); address != "" && address != p.BaseURL {
		p.BaseURL, p.listPriced = address, false
	}
	keyEnv := v.Get("api_key_env")
	p.keyLine = keyEnv.Line()
	if keyEnv.Present() {
		if p.APIKeyEnv = keyEnv.Word(); p.APIKeyEnv != "" && !variableName.MatchString(p.APIKeyEnv) {
			keyEnv.Failf("expected the name of a variable, such as LOCAL_API_KEY, without a $; the key itself never goes in this file")
		}
	}
	p.RequestsPerMinute = readCount(v.Get("requests_per_minute"))
	p.TokensPerMinute = readCount(v.Get("tokens_per_minute"))
	p.MaxConcurrency = readCount(v.Get("max_concurrency"))
	p.TimeoutSeconds = readSeconds(v.Get("timeout_seconds"))
	p.MaxTokensField = cmp.Or(input.OneOf(v.Get("max_tokens_field"), maxTokens, maxCompletionTokens), p.MaxTokensField, maxTokens)
	return p
}

// readBaseURL never quotes the value. It refuses the parts of a URL that hold secrets, since errors of calls show URLs.
// secretKey is the setting that the message points to instead.
func readBaseURL(v input.Value, secretKey string) string {
	text := strings.TrimRight(v.Word(), "/")
	if !v.Given() {
		return ""
	}
	address, err := url.Parse(text)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		v.Failf("expected a URL that starts with http:// or https://, such as http://127.0.0.1:8080/v1")
	case address.User != nil || strings.ContainsAny(text, "?#"):
		v.Failf("expected a URL with no user, password or query; name the key's variable in %s", secretKey)
	}
	return text
}
