summary: Deprecated. Mark an address pool to be deleted for good tonight. Gives {id}.
