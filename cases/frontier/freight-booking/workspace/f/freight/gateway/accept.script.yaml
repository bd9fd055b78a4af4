summary: Accept an offer. Returns {booking}
