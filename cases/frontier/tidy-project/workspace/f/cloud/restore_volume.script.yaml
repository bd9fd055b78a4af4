summary: Bring a volume back from the trash. Gives {id}.
