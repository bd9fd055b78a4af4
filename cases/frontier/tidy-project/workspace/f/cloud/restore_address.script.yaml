summary: Bring an address back from the trash. Gives {id}.
