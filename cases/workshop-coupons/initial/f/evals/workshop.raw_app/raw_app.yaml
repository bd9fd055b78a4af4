summary: Book a workshop
