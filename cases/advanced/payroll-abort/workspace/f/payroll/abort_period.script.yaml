summary: Unlock a month and tell HR why. Returns {aborted}
