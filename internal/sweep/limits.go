package sweep

import (
	"fmt"
	"slices"

	"aievals/internal/project/config"
)

// ProviderLimits is what a worker's settings allow at one provider. Zero is no limit.
type ProviderLimits struct {
	RequestsPerMinute int `json:"requests_per_minute,omitempty"`
	TokensPerMinute   int `json:"tokens_per_minute,omitempty"`
	MaxConcurrency    int `json:"max_concurrency,omitempty"`
}

func limitsOf(providers map[string]config.KeyedProvider) map[string]ProviderLimits {
	all := map[string]ProviderLimits{}
	for name, p := range providers {
		if limits := (ProviderLimits{p.RequestsPerMinute, p.TokensPerMinute, p.MaxConcurrency}); limits != (ProviderLimits{}) {
			all[name] = limits
		}
	}
	return all
}

// warnOfUnequalLimits is the only sign of a worker with old settings, whose calls take the fleet over a limit.
func (f *Fleet) warnOfUnequalLimits() {
	first, warned := map[string]Member{}, []string{}
	for _, w := range f.Workers {
		for _, provider := range w.Providers {
			other, seen := first[provider]
			if !seen {
				first[provider] = w
			} else if other.Limits[provider] != w.Limits[provider] && !slices.Contains(warned, provider) {
				warned = append(warned, provider)
				f.Warnings = append(f.Warnings, fmt.Sprintf(
					"workers %s and %s have different limits for provider %s, so the lower ones do not hold: give them the same settings", other.Name, w.Name, provider))
			}
		}
	}
}
