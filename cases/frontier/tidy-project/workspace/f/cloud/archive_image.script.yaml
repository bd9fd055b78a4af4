summary: Freeze an image. It can be restored, and is billed at half price. Gives {id}.
