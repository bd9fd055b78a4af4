package config_test

import (
	"aievals/internal/model/provider"
	"aievals/internal/run"
)

func init() { provider.AddAPIs(provider.OpenAIChat, provider.OpenAIResponses, provider.Anthropic) }

var surfaces = []run.Surface{run.SurfaceOneshot, run.SurfaceCLI, run.SurfaceFrontendScript, run.SurfaceFrontendFlow, run.SurfaceFrontendApp}
