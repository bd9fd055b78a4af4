summary: Email a reply. Gives {sent}.
