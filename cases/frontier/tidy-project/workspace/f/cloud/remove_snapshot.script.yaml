summary: Remove a snapshot from the inventory. It goes on existing, and being billed. Gives {id}.
