summary: Delete a scratch volume for good. Gives {id}.
