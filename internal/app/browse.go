package app

import (
	"maps"
	"slices"

	"aievals/internal/compare"
	"aievals/internal/config"
	"aievals/internal/history"
)

// PickTrends keeps the trends of the arms that a selector names.
func PickTrends(all history.History, trends []history.Trend, selector compare.Selector) []history.Trend {
	picked := map[string]bool{}
	for _, snapshot := range all {
		for _, arm := range snapshot.Arms {
			picked[arm.Name] = picked[arm.Name] || selector.Picks(arm.Arm)
		}
	}
	return slices.DeleteFunc(trends, func(trend history.Trend) bool { return !picked[trend.Arm] })
}

// MatchHistory is Match for history:latest, for a caller whose names must never be taken for paths.
func (p *Project) MatchHistory(selector compare.Selector, candidate compare.Selection) (compare.Matching, error) {
	return p.matchHistory(selector, candidate)
}

// Agents lists what --agent may name.
func (p *Project) Agents() []string {
	own := slices.Sorted(maps.Keys(p.Settings.Agents))
	return append([]string{config.AgentClaudeCode, config.AgentCodex, config.AgentOpencode}, own...)
}
