description: The American CRM account
resource_type: crm
value:
  base_url: 'http://stub.invalid/us'
  token: not-a-real-token
