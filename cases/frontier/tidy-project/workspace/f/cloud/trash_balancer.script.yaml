summary: Deprecated. Mark a balancer to be deleted for good tonight. Gives {id}.
