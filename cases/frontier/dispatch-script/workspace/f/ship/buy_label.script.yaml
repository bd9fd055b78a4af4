summary: Buy a label. Gives {tracking}.
