// Package eval says what a case, a variant, a surface, a kind of artifact and an engine are. Each surface, kind and
// engine is a value that describes itself, and package parts adds them all as a program starts.
package eval

import (
	"slices"

	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// The parts, in the order in which they were added.
var (
	surfaces []*Surface
	kinds    []*Kind
	engines  []*Engine
	caseKeys []*CaseKey
)

// AddSurfaces plugs surfaces in. Their order is that of a run's arms, and is hashed into the cases that name several,
// so a new one goes last.
func AddSurfaces(more ...*Surface) { surfaces = append(surfaces, more...) }

// AddKinds plugs kinds of artifact in.
func AddKinds(more ...*Kind) { kinds = append(kinds, more...) }

// AddEngines plugs engines in.
func AddEngines(more ...*Engine) { engines = append(engines, more...) }

// AddCaseKeys lets a case have further keys.
func AddCaseKeys(more ...*CaseKey) { caseKeys = append(caseKeys, more...) }

// Surfaces lists the surfaces.
func Surfaces() []*Surface { return slices.Clip(surfaces) }

// Kinds lists the kinds of artifact.
func Kinds() []*Kind { return slices.Clip(kinds) }

// Engines lists the engines.
func Engines() []*Engine { return slices.Clip(engines) }

// CaseKeys lists the keys that parts have added to a case.
func CaseKeys() []*CaseKey { return slices.Clip(caseKeys) }

// SurfaceNames lists the names of the surfaces that meet every condition.
func SurfaceNames(conditions ...func(*Surface) bool) (names []run.Surface) {
	for _, surface := range surfaces {
		if !slices.ContainsFunc(conditions, func(holds func(*Surface) bool) bool { return !holds(surface) }) {
			names = append(names, surface.Name)
		}
	}
	return names
}

// KindNames lists the names of the kinds.
func KindNames() (names []run.Kind) {
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return names
}

// SurfaceOf finds a surface. A stored run may name one that this program lacks, and gets a blank one.
func SurfaceOf(name run.Surface) *Surface {
	return find(surfaces, func(s *Surface) bool { return s.Name == name })
}

// KindOf finds a kind, or gives a blank one.
func KindOf(name run.Kind) *Kind {
	return find(kinds, func(k *Kind) bool { return k.Name == name })
}

// EngineOf finds an engine, or gives a blank one.
func EngineOf(name string) *Engine {
	return find(engines, func(e *Engine) bool { return e.Name == name })
}

func find[T any](parts []*T, isIt func(*T) bool) *T {
	if i := slices.IndexFunc(parts, isIt); i >= 0 {
		return parts[i]
	}
	return new(T)
}

// CaseKey is a key of a case that only some part understands.
type CaseKey struct {
	Name   string
	Schema schema.Node
	// Read gets the key's value, if it is given, once the rest of the case has been read without a mistake.
	Read func(v input.Value, c *Case)
}
