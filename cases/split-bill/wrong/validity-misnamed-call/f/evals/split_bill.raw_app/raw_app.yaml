summary: Split a bill
