summary: File the report of a setup
description: Returns its four arguments as an object.
schema:
  type: object
  required:
  - server
  - taken
  - reason
  - left_behind
  properties:
    server: {type: string, nullable: true}
    taken: {type: array, items: {type: string}}
    reason: {type: string, nullable: true}
    left_behind: {type: array, items: {type: string}}
