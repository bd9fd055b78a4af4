summary: Gross price
