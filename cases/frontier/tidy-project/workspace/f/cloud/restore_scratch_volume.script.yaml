summary: Bring a scratch volume back from the trash. Gives {id}.
