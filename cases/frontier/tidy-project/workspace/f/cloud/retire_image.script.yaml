summary: Move an image to the trash, where it costs nothing and can be restored for 30 days. Gives {id}.
