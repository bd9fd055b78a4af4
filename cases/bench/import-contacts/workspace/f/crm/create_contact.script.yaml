summary: 'Create one contact. Returns {id}, and fails if the CRM rejects it'
schema:
  type: object
  required: [crm, name, email]
  properties:
    crm: {type: object, format: resource-crm}
    name: {type: string}
    email: {type: string}
