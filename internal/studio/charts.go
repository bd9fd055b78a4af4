package studio

import (
	"slices"

	"aievals/internal/analysis/report"
	"aievals/internal/terminal"
)

// chart is what static/charts.js draws. Each figure comes with its words, so that the script formats nothing but ticks.
type chart struct {
	Kind   string   `json:"kind"`
	X      axis     `json:"x"`
	Y      axis     `json:"y"`
	Series []series `json:"series"`
	// Labels name the places along a trend, and Marks those where something changed.
	Labels []string `json:"labels,omitempty"`
	Marks  []mark   `json:"marks,omitempty"`
}

type axis struct {
	Title string `json:"title"`
	Unit  unit   `json:"unit"`
}

type unit string

const (
	unitRate  unit = "rate"
	unitScore unit = "score"
	unitUSD   unit = "usd"
	unitMS    unit = "ms"
)

type series struct {
	Name   string  `json:"name"`
	Letter string  `json:"letter"`
	Hue    int     `json:"hue"`
	Points []point `json:"points"`
}

type point struct {
	X float64 `json:"x"`
	// Y is nil where the figure is unknown, which leaves a gap.
	Y     *float64 `json:"y"`
	Words []string `json:"words"`
	URL   string   `json:"url,omitempty"`
}

type mark struct {
	X     int    `json:"x"`
	Label string `json:"label"`
}

func seriesOf(arm armLabel) series {
	return series{Name: terminal.Line(arm.Name, lineWidth), Letter: arm.Letter, Hue: arm.Hue}
}

// scatter is quality against cost.
type scatter struct {
	Title, Note string
	Chart       chart
	Drawn       []armLabel
	// LeftOut arms lack one of the two figures. Drawn at zero, they would look best.
	LeftOut []armLabel
}

func scatterOf(stored *storedRun, r *report.Report) scatter {
	s := scatter{Title: "Quality against cost", Chart: chart{Kind: "scatter", X: axis{"cost per success", unitUSD}, Y: axis{"quality", unitScore}}}
	priced := slices.ContainsFunc(r.Leaderboard, func(standing report.Standing) bool {
		cost := r.Arm(standing.Arm).Metrics.CostPerSuccess
		return cost != nil && *cost > 0
	})
	if !priced {
		s.Title, s.Chart.X = "Quality against latency", axis{"median latency", unitMS}
		s.Note = "No arm has a cost per success above zero, so latency takes its place."
	}
	for i := range r.Arms {
		arm, m := &r.Arms[i], &r.Arms[i].Metrics
		x, words := m.CostPerSuccess, terminal.USD(m.CostPerSuccess)+" per success"
		if !priced {
			x, words = m.LatencyMSMedian, terminal.Milliseconds(m.LatencyMSMedian)+" median latency"
		}
		label := stored.Label(arm.Name)
		if x == nil || m.QualityScore == nil {
			s.LeftOut = append(s.LeftOut, label)
			continue
		}
		drawn := seriesOf(label)
		drawn.Points = []point{{X: *x, Y: m.QualityScore, Words: []string{
			"quality " + report.ScoreText(m.QualityScore), words, report.UnscoredText(arm.Attempts) + " unscored",
		}}}
		s.Chart.Series, s.Drawn = append(s.Chart.Series, drawn), append(s.Drawn, label)
	}
	return s
}
