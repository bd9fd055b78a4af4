summary: 'Find the open issue that has this title. Returns {issue_number}, which is null if there is none'
schema:
  type: object
  required: [title]
  properties:
    title: {type: string}
