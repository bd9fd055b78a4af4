package config

import (
	"maps"
	"slices"

	"aievals/internal/run"
)

// ModelNames lists the models that the settings name or price, and then the scripted ones. Any other PROVIDER/NAME
// may be run too.
func (s *Settings) ModelNames() []string {
	names := slices.Concat(slices.Sorted(maps.Keys(s.models)), slices.Sorted(maps.Keys(s.prices)))
	for _, id := range scriptedModels {
		if name := run.ScriptedProvider + "/" + id; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
