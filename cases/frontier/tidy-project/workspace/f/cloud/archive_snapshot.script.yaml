summary: Freeze a snapshot. It can be restored, and is billed at half price. Gives {id}.
