summary: Lock a month for the payroll. Returns {next}, the cursor of its first page of staff
