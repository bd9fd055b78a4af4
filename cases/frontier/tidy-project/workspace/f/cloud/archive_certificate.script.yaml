summary: Freeze a certificate. It can be restored, and is billed at half price. Gives {id}.
