summary: Remove an image from the inventory. It goes on existing, and being billed. Gives {id}.
