summary: Delete a snapshot for good. Gives {id}.
