summary: Remove a volume backup from the inventory. It goes on existing, and being billed. Gives {id}.
