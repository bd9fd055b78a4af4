summary: Submit the payroll and unlock the month. Returns {slips, missing}, or fails
