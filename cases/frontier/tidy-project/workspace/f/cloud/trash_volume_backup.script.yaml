summary: Deprecated. Mark a volume backup to be deleted for good tonight. Gives {id}.
