summary: Notes
