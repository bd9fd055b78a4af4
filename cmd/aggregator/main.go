// Command aggregator folds result events into results and history.
package main

import (
	"aievals/internal/parts/program"
)

func main() {
	program.Main("aggregator")
}
