summary: What a seller is owed. Returns {cents}
