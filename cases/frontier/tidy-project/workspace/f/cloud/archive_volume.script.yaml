summary: Freeze a volume. It can be restored, and is billed at half price. Gives {id}.
