summary: One page of staff. Returns {employees, next}; next is null on the last page
