summary: Delete an image for good. Gives {id}.
