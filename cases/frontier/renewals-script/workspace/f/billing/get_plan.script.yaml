summary: An account's plan. Returns {cents, trial_over}, or fails for a closed account
