// Package aievals holds the starter projects. It lies at the module's root because go:embed cannot reach upward.
package aievals

import "embed"

// Windmill is this repository's own project, which is the built-in benchmark. Without all:, the shared fixtures in
// folders that start with _ would be left out.
//
//go:embed ai-evals.yaml all:cases all:variants
var Windmill embed.FS

// Templates holds the other starter projects, each in templates/NAME, and in templates/ci the workflows that every
// project gets.
//
//go:embed all:templates
var Templates embed.FS
