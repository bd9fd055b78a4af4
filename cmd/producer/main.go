// Command producer queues a run on a NATS server.
package main

import (
	"aievals/internal/parts/program"
)

func main() {
	program.Main("producer")
}
