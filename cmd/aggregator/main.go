// Command aggregator folds result events into results and history.
package main

import (
	"os"

	"aievals/internal/cli"
)

func main() {
	os.Exit(cli.Aggregator(os.Args[1:], os.Stdout, os.Stderr))
}
