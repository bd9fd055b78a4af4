// Command producer queues a run on a NATS server.
package main

import (
	"os"

	"aievals/internal/cli"
)

func main() {
	os.Exit(cli.Producer(os.Args[1:], os.Stdout, os.Stderr))
}
