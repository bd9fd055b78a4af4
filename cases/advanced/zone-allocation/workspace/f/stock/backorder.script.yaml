summary: Backorder a line
