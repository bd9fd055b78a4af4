// Command worker generates and scores queued attempts.
package main

import (
	"os"

	"aievals/internal/cli"
)

func main() {
	os.Exit(cli.Worker(os.Args[1:], os.Stdout, os.Stderr))
}
