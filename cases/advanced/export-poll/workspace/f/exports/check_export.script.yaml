summary: Check on an export
description: Returns {state, url, error}. The state is queued, running, done or failed. A job that is done has a url. One that failed has an error {message},
  which starts with "too large" if it had too many rows. A running job may show the error of a worker that it has since replaced.
schema:
  type: object
  required: [job]
  properties:
    job: {type: string}
