summary: Bring a certificate back from the trash. Gives {id}.
