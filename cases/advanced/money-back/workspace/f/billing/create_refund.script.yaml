summary: Ask the finance team to approve a refund
