description: The helpdesk for partners
resource_type: helpdesk
value:
  desk: partners
  token: not-a-real-token
