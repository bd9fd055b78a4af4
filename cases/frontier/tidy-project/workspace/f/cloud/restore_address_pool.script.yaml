summary: Bring an address pool back from the trash. Gives {id}.
