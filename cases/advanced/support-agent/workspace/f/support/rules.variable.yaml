description: House rules for support
value: Be brief. Never promise a delivery date.
is_secret: false
