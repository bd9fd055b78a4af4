summary: Deprecated. Mark a scratch volume to be deleted for good tonight. Gives {id}.
