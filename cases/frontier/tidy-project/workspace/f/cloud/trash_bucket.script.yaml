summary: Deprecated. Mark a bucket to be deleted for good tonight. Gives {id}.
