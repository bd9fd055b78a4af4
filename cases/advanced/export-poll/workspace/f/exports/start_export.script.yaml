summary: Start an export
description: Exports the days from `since` up to but not including `until`, both YYYY-MM-DD. Returns {job}. If a cached file begins on that day, it starts
  no job and returns {url, until} instead, where the file's `until` may be earlier or later than the one asked for.
schema:
  type: object
  required: [report, since, until]
  properties:
    report: {type: string}
    since: {type: string}
    until: {type: string}
