description: The helpdesk for staff
resource_type: helpdesk
value:
  desk: staff
  token: not-a-real-token
