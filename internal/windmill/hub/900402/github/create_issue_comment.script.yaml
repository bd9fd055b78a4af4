summary: Comment on a GitHub issue
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [github, owner, repo, issue_number, body]
  properties:
    github:
      type: object
      format: resource-github
    owner:
      type: string
    repo:
      type: string
    issue_number:
      type: number
    body:
      type: string
