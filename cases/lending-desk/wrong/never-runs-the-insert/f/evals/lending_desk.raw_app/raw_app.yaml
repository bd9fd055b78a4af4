summary: Lending desk
