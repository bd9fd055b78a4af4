summary: Remove a volume from the inventory. It goes on existing, and being billed. Gives {id}.
