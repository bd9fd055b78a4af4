// Command ai-evals plans, runs, compares and reports sweeps.
package main

import (
	"os"

	"aievals/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
