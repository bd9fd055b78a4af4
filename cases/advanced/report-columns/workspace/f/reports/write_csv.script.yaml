summary: Write these fields of the rows, under these headings. Returns {csv}
