summary: 'Look up buyers in our own CRM. Returns {buyer: tier}'
