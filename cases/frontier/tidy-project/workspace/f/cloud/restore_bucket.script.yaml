summary: Bring a bucket back from the trash. Gives {id}.
