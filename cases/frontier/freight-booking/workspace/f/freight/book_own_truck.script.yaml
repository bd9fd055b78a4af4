summary: Book one of our own trucks. Returns {booking}. Fails if none is free
