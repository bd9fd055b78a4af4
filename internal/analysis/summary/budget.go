package summary

import (
	"fmt"

	"aievals/internal/run"
)

// SetBudget records the run's cap, which is 0 for none, and warns if that has left attempts out.
func (s *Summary) SetBudget(usd float64) {
	if usd == 0 {
		return
	}
	s.BudgetUSD = &usd
	if count := s.OverBudget(); count > 0 {
		s.Warnings = append(s.Warnings, Warning{Text: fmt.Sprintf("the budget of $%g is spent, so %d of %d attempts were skipped: resume the run with a higher --budget",
			usd, count, s.Attempts.Planned)})
	}
}

// OverBudget counts the attempts that were skipped because the budget was spent.
func (s *Summary) OverBudget() (count int) {
	for i := range s.Arms {
		count += s.Arms[i].ErrorClasses[run.ClassBudget]
	}
	return count
}
