summary: Staff directory
