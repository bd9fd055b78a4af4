summary: Bring an image back from the trash. Gives {id}.
