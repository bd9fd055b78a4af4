package run

// The engines that run artifacts.
const (
	EngineEmbedded = "embedded"
	EngineWindmill = "windmill"
)

// Engines lists them.
func Engines() []string {
	return []string{EngineEmbedded, EngineWindmill}
}

// Scoring names a scoring version on an engine. A worker takes only the jobs of its own.
func Scoring(version, engine string) string {
	if engine == "" || engine == EngineEmbedded {
		return version
	}
	return version + "+" + engine
}

// Scoring is what a worker must share with the run to take its jobs.
func (p Provenance) Scoring() string {
	return Scoring(p.ScoringVersion, p.Engine)
}

// EngineName is the engine with its version, if it has one.
func (p Provenance) EngineName() string {
	if p.EngineVersion == "" {
		return p.Engine
	}
	return p.Engine + " " + p.EngineVersion
}
