// Command worker generates and scores queued attempts.
package main

import (
	"aievals/internal/parts/program"
)

func main() {
	program.Main("worker")
}
