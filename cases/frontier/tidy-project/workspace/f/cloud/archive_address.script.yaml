summary: Freeze an address. It can be restored, and is billed at half price. Gives {id}.
