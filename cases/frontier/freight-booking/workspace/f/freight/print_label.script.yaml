summary: Print a label. Returns {label}
