summary: A mail's attachment, as {file}; file is null if there is none
