summary: Freeze an address pool. It can be restored, and is billed at half price. Gives {id}.
