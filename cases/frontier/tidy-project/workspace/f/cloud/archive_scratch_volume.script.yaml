summary: Freeze a scratch volume. It can be restored, and is billed at half price. Gives {id}.
