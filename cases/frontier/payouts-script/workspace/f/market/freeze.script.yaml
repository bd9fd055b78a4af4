summary: 'Freeze a seller''s payouts. Returns {frozen: seller}'
