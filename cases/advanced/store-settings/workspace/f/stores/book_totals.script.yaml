summary: Book a day's totals with finance. Returns {booking}
