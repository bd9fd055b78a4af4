// Command ai-evals plans, runs, compares and reports sweeps. Under the name producer, worker or aggregator, it is that role.
package main

import (
	"os"

	"aievals/internal/parts/program"
)

func main() {
	program.Main(os.Args[0])
}
