summary: Delete an address for good. Gives {id}.
