summary: Deprecated. Mark an image to be deleted for good tonight. Gives {id}.
