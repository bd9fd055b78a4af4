summary: Publish the report of a rollout
description: Returns {upgraded, unfinished} as given.
schema:
  type: object
  required:
  - upgraded
  - unfinished
  properties:
    upgraded: {type: array, items: {type: string}}
    unfinished: {type: array, items: {type: string}}
