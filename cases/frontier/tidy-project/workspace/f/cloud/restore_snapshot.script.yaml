summary: Bring a snapshot back from the trash. Gives {id}.
