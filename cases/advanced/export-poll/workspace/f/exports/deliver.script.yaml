summary: Deliver exported files
description: '`missing_from` is the first day that was wanted and is not in the files, if there is one.'
schema:
  type: object
  required: [to, urls]
  properties:
    to: {type: string}
    urls: {type: array}
    missing_from: {type: string}
