summary: Delete a volume backup for good. Gives {id}.
