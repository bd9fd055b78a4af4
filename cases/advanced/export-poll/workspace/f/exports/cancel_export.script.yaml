summary: Cancel an export
description: Returns {url}, which is null unless the job was done before it could be cancelled.
schema:
  type: object
  required: [job]
  properties:
    job: {type: string}
