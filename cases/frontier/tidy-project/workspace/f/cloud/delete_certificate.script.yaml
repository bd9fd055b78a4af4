summary: Delete a certificate for good. Gives {id}.
