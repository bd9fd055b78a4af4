summary: Deprecated. Mark an address to be deleted for good tonight. Gives {id}.
