summary: 'Record a decision on a claim: approved or rejected'
