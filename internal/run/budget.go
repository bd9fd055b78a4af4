package run

// LeastUSD is less than any call costs, and more than a sum of costs is off by rounding.
const LeastUSD = 1e-10

// Budget caps what a whole run may spend. Each epoch's begin event carries it, so that a resume can raise it.
type Budget struct {
	USD float64 `json:"usd"`
	// ChargedUSD is the part of USD that earlier epochs used.
	ChargedUSD float64 `json:"charged_usd"`
	// Due counts, by BudgetGroup, the attempts that are released and unscored as the epoch begins.
	Due map[string]int `json:"due"`
}

// BudgetGroup names the arms whose attempts are queued in one line, and so keep pace with each other by themselves.
func (m *Manifest) BudgetGroup(arm *PlannedArm) string {
	if m.Provenance.RescoreOf != "" {
		return "rescore"
	}
	return string(arm.Surface) + ":" + arm.Provider
}

// ChargeUSD is what a call counts as against a budget.
func (c Call) ChargeUSD() float64 {
	if c.CostUSD != nil {
		return *c.CostUSD
	}
	return c.AssumedUSD
}
