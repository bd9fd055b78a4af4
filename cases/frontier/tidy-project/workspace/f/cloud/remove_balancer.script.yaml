summary: Remove a balancer from the inventory. It goes on existing, and being billed. Gives {id}.
