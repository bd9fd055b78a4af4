summary: Remove a certificate from the inventory. It goes on existing, and being billed. Gives {id}.
