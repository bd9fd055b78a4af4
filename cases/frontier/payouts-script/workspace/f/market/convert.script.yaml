summary: 'Convert euro cents. Returns {quote: {amount}}, or fails'
