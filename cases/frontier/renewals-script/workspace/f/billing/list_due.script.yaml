summary: 'The accounts whose plan ends on a day. Returns {accounts: [id]}'
