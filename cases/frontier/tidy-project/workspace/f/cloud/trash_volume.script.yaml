summary: Deprecated. Mark a volume to be deleted for good tonight. Gives {id}.
