// Command aggregator folds result events into results and history.
package main

import (
	"os"

	"aievals/internal/command"
)

func main() {
	os.Exit(command.Aggregator(os.Args[1:], os.Stdout, os.Stderr))
}
