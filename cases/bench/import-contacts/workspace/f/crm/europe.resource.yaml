description: The European CRM account
resource_type: crm
value:
  base_url: 'http://stub.invalid/eu'
  token: not-a-real-token
