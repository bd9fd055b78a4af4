summary: Remove a bucket from the inventory. It goes on existing, and being billed. Gives {id}.
