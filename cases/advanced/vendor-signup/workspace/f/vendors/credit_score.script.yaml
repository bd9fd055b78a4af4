summary: A vendor's credit score. Returns {score}
