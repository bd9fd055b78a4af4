summary: Delete a bucket for good. Gives {id}.
