package page

import (
	"context"
	"slices"
	"time"
)

const (
	// glance is how long the mouse rests on each spot, in the page's time.
	glance = 20 * time.Millisecond
	// maxSpots ends the search on a page that draws new spots without end.
	maxSpots = 100
)

// Seek moves the mouse over the page until something holds, since a page may draw a control only under the mouse. It
// keeps to the rows that show a text, unless that is empty. If the search fails, the mouse is taken off the page.
func (p *Page) Seek(ctx context.Context, in Pattern, holds func() bool) (bool, error) {
	var tried []string
	for !holds() {
		spots := slices.DeleteFunc(p.View.spots(in), func(spot string) bool { return slices.Contains(tried, spot) })
		if len(spots) == 0 || len(tried) == maxSpots {
			if len(tried) == 0 {
				return false, nil
			}
			return false, p.do(ctx, order{Verb: "point"}, glance)
		}
		tried = append(tried, spots[0])
		if err := p.do(ctx, order{Verb: "point", Value: spots[0]}, glance); err != nil {
			return false, err
		}
	}
	return true, nil
}

// spots lists, in the page's order, those that are around a text or in its row.
func (v *View) spots(in Pattern) (spots []string) {
	var texts []*node
	if in != "" {
		texts = v.showing(in)
	}
	for _, n := range v.nodes {
		if n.Spot != "" && (in == "" || slices.ContainsFunc(texts, func(text *node) bool {
			return text.within(n) || n.within(text.closest(func(row *node) bool { return row.Row || row.Dialog || row.parent == nil }))
		})) {
			spots = append(spots, n.Spot)
		}
	}
	return spots
}
