summary: Bring a balancer back from the trash. Gives {id}.
