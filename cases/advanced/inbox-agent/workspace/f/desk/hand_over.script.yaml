summary: Pass a ticket to our staff. Returns {handed_over}, its id
