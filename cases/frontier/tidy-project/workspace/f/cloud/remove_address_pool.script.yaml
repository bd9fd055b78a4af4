summary: Remove an address pool from the inventory. It goes on existing, and being billed. Gives {id}.
