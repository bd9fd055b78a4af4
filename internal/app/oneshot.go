package app

import (
	"context"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/run"
)

func init() {
	surfaces[run.SurfaceOneshot] = surfaceWiring{
		start: func(context.Context, *Project, *run.Manifest) (eval.Surface, error) { return oneshot.Surface{}, nil },
	}
}
