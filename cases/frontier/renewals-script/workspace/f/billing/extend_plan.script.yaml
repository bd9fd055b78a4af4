summary: 'Extend an account''s plan by a month. Returns {renewed: account}'
