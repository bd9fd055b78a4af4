summary: Delete an address pool for good. Gives {id}.
