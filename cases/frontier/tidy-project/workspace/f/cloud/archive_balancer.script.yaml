summary: Freeze a balancer. It can be restored, and is billed at half price. Gives {id}.
