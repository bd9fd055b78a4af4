summary: 'Send money. Returns {paid: seller}, or fails'
