summary: Take an offer. Returns {tracking}
