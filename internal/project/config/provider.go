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
	// APIKeyCommand prints a token, in place of that. APIKeyHeader, if set, is where either goes.
	APIKeyCommand []string
	APIKeyHeader  string
	// Headers and Query are as written, so they may hold a Reference.
	Headers, Query map[string]string
	Cloud          provider.Cloud
	// RequestsPerMinute, TokensPerMinute and MaxConcurrency are shared by all workers. Zero is no limit.
	RequestsPerMinute, TokensPerMinute, MaxConcurrency int
	// ModelLimits holds the same three for single models, by ID.
	ModelLimits map[string]Provider
	// Unstreamed: our own calls ask for whole replies. ReportsCost: its replies say what they cost.
	Unstreamed, ReportsCost bool
	// TimeoutSeconds bounds a silence in a call. Zero leaves that to the attempt's time limit.
	TimeoutSeconds float64
	// MaxTokensField is max_tokens or max_completion_tokens.
	MaxTokensField string
	// Declared: the settings file names this provider.
	Declared bool

	// listPriced: it is a built-in provider at its own address, so the built-in prices hold.
	listPriced bool
	// lines says where the file sets each key, or else names the provider.
	lines map[string]int
}

// BuiltinProviders gives those that need no entry in the settings.
func BuiltinProviders() map[string]Provider {
	providers := map[string]Provider{}
	for _, p := range []Provider{
		{Name: "openai", API: run.APIOpenAIResponses, BaseURL: "https://api.openai.com/v1", APIKeyEnv: "OPENAI_API_KEY", MaxTokensField: maxCompletionTokens},
		{Name: "anthropic", API: run.APIAnthropic, BaseURL: "https://api.anthropic.com", APIKeyEnv: "ANTHROPIC_API_KEY"},
		{Name: "gemini", API: run.APIOpenAIChat, BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", APIKeyEnv: "GEMINI_API_KEY"},
		{Name: "deepseek", API: run.APIOpenAIChat, BaseURL: "https://api.deepseek.com/v1", APIKeyEnv: "DEEPSEEK_API_KEY"},
		{Name: "openrouter", API: run.APIOpenAIChat, BaseURL: "https://openrouter.ai/api/v1", APIKeyEnv: "OPENROUTER_API_KEY", ReportsCost: true},
		{Name: "groq", API: run.APIOpenAIChat, BaseURL: "https://api.groq.com/openai/v1", APIKeyEnv: "GROQ_API_KEY"},
		{Name: "mistral", API: run.APIOpenAIChat, BaseURL: "https://api.mistral.ai/v1", APIKeyEnv: "MISTRAL_API_KEY"},
		{Name: "together", API: run.APIOpenAIChat, BaseURL: "https://api.together.ai/v1", APIKeyEnv: "TOGETHER_API_KEY"},
		{Name: "xai", API: run.APIOpenAIChat, BaseURL: "https://api.x.ai/v1", APIKeyEnv: "XAI_API_KEY", ReportsCost: true},
		{Name: "vllm", API: run.APIOpenAIChat, BaseURL: "http://127.0.0.1:8000/v1"},
		// Ollama answers one call at a time unless told otherwise, and does not say how long the others waited.
		{Name: "ollama", API: run.APIOpenAIChat, BaseURL: "http://127.0.0.1:11434/v1", MaxConcurrency: 1},
	} {
		p.MaxTokensField, p.listPriced = cmp.Or(p.MaxTokensField, maxTokens), true
		providers[p.Name] = p
	}
	return providers
}

var (
	providerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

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
	if address := readBaseURL(v.Get("base_url"), "api_key_env, and put a query under query"); address != "" && address != p.BaseURL {
		p.BaseURL, p.listPriced = address, false
	}
	keyEnv := v.Get("api_key_env")
	if keyEnv.Present() {
		if p.APIKeyEnv = keyEnv.Word(); p.APIKeyEnv != "" && !variableName.MatchString(p.APIKeyEnv) {
			keyEnv.Failf("expected the name of a variable, such as LOCAL_API_KEY, without a $; the key itself never goes in this file")
		}
	}
	p.readAccess(v)
	p.readLimits(v)
	p.ModelLimits = map[string]Provider{}
	for _, id := range v.Get("model_limits").Keys() {
		limits := Provider{Name: name + ".model_limits." + id}
		limits.readLimits(v.Get("model_limits").Get(id).Map("requests_per_minute", "tokens_per_minute", "max_concurrency"))
		p.ModelLimits[id] = limits
	}
	p.Unstreamed = v.Get("stream").Given() && !v.Get("stream").Bool()
	if reports := v.Get("reports_cost"); reports.Given() {
		p.ReportsCost = reports.Bool()
	}
	p.TimeoutSeconds = readSeconds(v.Get("timeout_seconds"))
	p.MaxTokensField = cmp.Or(input.OneOf(v.Get("max_tokens_field"), maxTokens, maxCompletionTokens), p.MaxTokensField, maxTokens)
	// Azure serves OpenAI's reasoning models, which take only the newer name.
	if p.Cloud == provider.Azure && !v.Get("max_tokens_field").Given() {
		p.MaxTokensField = maxCompletionTokens
	}
	return p
}

func (p *Provider) readLimits(v input.Value) {
	p.RequestsPerMinute = readCount(v.Get("requests_per_minute"))
	p.TokensPerMinute = readCount(v.Get("tokens_per_minute"))
	p.MaxConcurrency = cmp.Or(readCount(v.Get("max_concurrency")), p.MaxConcurrency)
}

// readAccess reads how a call proves who makes it. It quotes no value, since any may be a secret.
func (p *Provider) readAccess(v input.Value) {
	p.lines = map[string]int{}
	for _, key := range providerKeys {
		p.lines[key.Name] = v.Get(key.Name).Line()
	}
	p.Cloud = input.OneOf(v.Get("cloud"), provider.Azure, provider.Bedrock, provider.Vertex)
	if command := v.Get("api_key_command"); command.Given() {
		p.APIKeyCommand = readCommand(command, "[gcloud, auth, print-access-token]", readSecretText)
		if v.Get("api_key_env").Word() != "" {
			command.Failf("a key comes from this or from api_key_env, and not from both")
		}
	}
	// A built-in provider's own key is of no use at a cloud, and must not be sent there.
	if (p.Cloud != "" || p.APIKeyCommand != nil) && !v.Get("api_key_env").Present() {
		p.APIKeyEnv = ""
	}
	if p.Cloud != "" {
		v.Get("base_url").Required("the cloud's address")
	}
	if p.Cloud == provider.Vertex && (p.API == run.APIOpenAIResponses || !strings.Contains(p.BaseURL, "/projects/")) {
		v.Get("cloud").Failf("vertex takes the api openai-chat or anthropic, and a base_url such as https://aiplatform.googleapis.com/v1/projects/PROJECT/locations/global")
	}
	if p.APIKeyHeader = v.Get("api_key_header").Word(); p.APIKeyHeader != "" && !headerName.MatchString(p.APIKeyHeader) {
		v.Get("api_key_header").Failf("expected a header's name, such as api-key")
	}
	p.Query, p.Headers = readTexts(v.Get("query"), readSecretText), readHeaders(v.Get("headers"), func(value input.Value) string {
		text := strings.TrimSpace(readSecretText(value))
		if text == "" || strings.ContainsFunc(text, unicode.IsControl) {
			value.Failf("expected one line of text")
		}
		return text
	})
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
