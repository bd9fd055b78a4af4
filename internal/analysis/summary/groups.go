package summary

import (
	"maps"
	"slices"

	"aievals/internal/analysis/stats"
)

// Group is an arm's result on the cases that share a tag, a category or a difficulty.
type Group struct {
	Name         string          `json:"name"`
	Cases        int             `json:"cases"`
	Attempts     Counts          `json:"attempts"`
	PassRate     *float64        `json:"pass_rate"`
	PassRateCI95 *stats.Interval `json:"pass_rate_ci95"`

	rates stats.Series
}

// GroupsBy sorts the arm's cases into groups, as ByCategory and ByTag do.
func (a *Arm) GroupsBy(namesOf func(*Case) []string) []Group {
	return groupsOf(a.Cases, namesOf)
}

// groupsOf lists the groups by name. A case is in each that it names.
func groupsOf(cases []Case, namesOf func(*Case) []string) (groups []Group) {
	byName := map[string]*Group{}
	for i := range cases {
		c := &cases[i]
		for _, name := range namesOf(c) {
			if byName[name] == nil {
				byName[name] = &Group{Name: name}
			}
			g := byName[name]
			g.Cases, g.Attempts = g.Cases+1, g.Attempts.Plus(c.Counts)
			if rate, known := c.Rate(); known {
				g.rates.Add(rate)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		g := byName[name]
		if g.PassRate = g.rates.Mean(); g.PassRate != nil {
			g.PassRateCI95 = new(stats.Wilson(*g.PassRate, g.rates.Count()))
		}
		g.rates = stats.Series{}
		groups = append(groups, *g)
	}
	return groups
}

func ifNamed(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}

func passRates(groups []Group) map[string]*float64 {
	rates := make(map[string]*float64, len(groups))
	for _, g := range groups {
		rates[g.Name] = g.PassRate
	}
	return rates
}
