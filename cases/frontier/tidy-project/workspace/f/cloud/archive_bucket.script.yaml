summary: Freeze a bucket. It can be restored, and is billed at half price. Gives {id}.
