package parts

import (
	"sync"

	"aievals/internal/eval/check"
	"aievals/internal/eval/grader"
)

func init() {
	others := Add
	Add = sync.OnceFunc(func() {
		others()
		check.Add(check.Label, check.Refusal, check.Ceilings, grader.Checks)
	})
}
