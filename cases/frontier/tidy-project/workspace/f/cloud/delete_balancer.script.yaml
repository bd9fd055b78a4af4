summary: Delete a balancer for good. Gives {id}.
