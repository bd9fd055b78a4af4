summary: Freeze a volume backup. It can be restored, and is billed at half price. Gives {id}.
