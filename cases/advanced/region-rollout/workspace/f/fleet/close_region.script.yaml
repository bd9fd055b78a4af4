summary: Record how the rollout ended in a region
description: Returns {region, status, upgraded} as given, or throws.
schema:
  type: object
  required:
  - region
  - status
  - upgraded
  properties:
    region: {type: string}
    status: {type: string}
    upgraded: {type: array, items: {type: string}}
