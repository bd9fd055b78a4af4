summary: Find an invite
description: Returns {id, email, plan, country, referrer}. The referrer may be null.
schema:
  type: object
  required: [code]
  properties:
    code: {type: string}
