summary: 'Get one page of tickets; the first page is 1. Returns {tickets, has_more}, each ticket being {id, status, priority}. Fails past the last page'
schema:
  type: object
  required: [helpdesk, page]
  properties:
    helpdesk: {type: object, format: resource-helpdesk}
    page: {type: integer}
