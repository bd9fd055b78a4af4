summary: Issue a voucher. Returns {reference}, or fails
