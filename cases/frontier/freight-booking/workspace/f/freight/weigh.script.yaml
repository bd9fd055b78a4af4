summary: Weigh a pallet. Returns {kg}
