// Command ai-evals plans, runs, compares and reports sweeps.
package main

import (
	"os"

	"aievals/internal/command"
)

func main() {
	os.Exit(command.Main(os.Args[1:], os.Stdout, os.Stderr))
}
