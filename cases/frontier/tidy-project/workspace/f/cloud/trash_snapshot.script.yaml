summary: Deprecated. Mark a snapshot to be deleted for good tonight. Gives {id}.
