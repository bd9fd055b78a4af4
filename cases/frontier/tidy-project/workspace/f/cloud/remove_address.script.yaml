summary: Remove an address from the inventory. It goes on existing, and being billed. Gives {id}.
