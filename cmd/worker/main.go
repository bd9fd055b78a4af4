// Command worker generates and scores queued attempts.
package main

import (
	"os"

	"aievals/internal/command"
)

func main() {
	os.Exit(command.Worker(os.Args[1:], os.Stdout, os.Stderr))
}
