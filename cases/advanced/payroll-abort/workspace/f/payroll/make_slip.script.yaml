summary: Make a payslip. Returns {slip}, or fails
