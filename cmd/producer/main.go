// Command producer queues a run on a NATS server.
package main

import (
	"os"

	"aievals/internal/command"
)

func main() {
	os.Exit(command.Producer(os.Args[1:], os.Stdout, os.Stderr))
}
