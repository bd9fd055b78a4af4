description: Key for the helpdesk API
value: hd-new-9023
is_secret: true
