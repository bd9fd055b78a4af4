description: The helpdesk for customers
resource_type: helpdesk
value:
  desk: customers
  token: not-a-real-token
