package producer

import (
	"aievals/internal/project/config"
	"aievals/internal/run"
)

// recordFingerprints lets a later --reuse see that headers or a query have changed. The run must have its id.
func (p *Plan) recordFingerprints(settings *config.Settings) {
	m := p.Manifest
	m.Fingerprints = map[string]string{}
	for _, arm := range m.Arms {
		if name := arm.Settings.Provider; m.Fingerprints[name] == "" {
			if fingerprint, _ := settings.Providers[name].Fingerprint(m.RunID); fingerprint != "" {
				m.Fingerprints[name] = fingerprint
			}
		}
	}
}

// changedProviders says, for each provider that may not get the requests that it got in the stored run, why that is.
func (p *Plan) changedProviders(settings *config.Settings, stored *run.Manifest) map[string]string {
	changed, seen := map[string]string{}, map[string]bool{}
	for _, arm := range p.Manifest.Arms {
		name := arm.Settings.Provider
		if seen[name] {
			continue
		}
		seen[name] = true
		if fingerprint, unset := settings.Providers[name].Fingerprint(stored.RunID); unset != "" {
			changed[name] = "its headers or query need " + unset + ", which is not set here"
		} else if fingerprint != stored.Fingerprints[name] {
			changed[name] = "its headers or query are not those that the run recorded"
		}
	}
	return changed
}
