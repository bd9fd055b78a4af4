summary: Ask purchasing in their chat to approve this run. Returns {ts}
