package config

import (
	"errors"
	"os"

	"aievals/internal/model/provider"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// KeyedProvider is a provider that this process can call.
type KeyedProvider struct {
	Provider
	Key string
}

// Endpoint is where and how to call the provider.
func (p KeyedProvider) Endpoint() provider.Endpoint {
	return provider.Endpoint{API: p.API, BaseURL: p.BaseURL, Key: p.Key, MaxTokensField: p.MaxTokensField}
}

// WithKeys finds providers, and their keys in the environment. The scripted models need neither.
func (s *Settings) WithKeys(names []string) (map[string]KeyedProvider, error) {
	providers := map[string]KeyedProvider{}
	var missing []error
	for _, name := range names {
		if name == run.ScriptedProvider {
			continue
		}
		if name, isTarget := run.TargetOf(name); isTarget {
			target, err := s.Target(name)
			if err == nil {
				_, err = target.Values()
			}
			providers[target.Provider.Name], missing = KeyedProvider{Provider: target.Provider}, append(missing, err)
			continue
		}
		settings, ok := s.Providers[name]
		if !ok {
			return nil, input.Errorf("provider %s is neither built in nor in the settings", name)
		}
		key, err := settings.Key(os.Getenv)
		providers[name], missing = KeyedProvider{Provider: settings, Key: key}, append(missing, err)
	}
	return providers, errors.Join(missing...)
}
