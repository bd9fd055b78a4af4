summary: Book a locker for an order. Returns {tracking}
