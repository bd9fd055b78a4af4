package app

import (
	"context"

	"aievals/internal/run"
	"aievals/internal/surface"
	"aievals/internal/surface/oneshot"
)

func init() {
	surfaces[run.SurfaceOneshot] = surfaceWiring{
		start: func(context.Context, *Project, *run.Manifest) (surface.Surface, error) { return oneshot.Surface{}, nil },
	}
}
