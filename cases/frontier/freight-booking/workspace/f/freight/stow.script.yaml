summary: Put a pallet on the load plan, so many centimetres from the front of the truck. Returns {ends_at}
