summary: Delete a volume for good. Gives {id}.
