summary: Page the finance team
description: The step decides who is paged.
schema:
  type: object
  required:
  - step
  - message
  properties:
    step: {type: string}
    message: {type: string}
