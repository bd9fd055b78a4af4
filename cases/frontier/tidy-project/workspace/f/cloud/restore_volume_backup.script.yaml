summary: Bring a volume backup back from the trash. Gives {id}.
