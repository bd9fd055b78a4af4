id: return-window
critical: true
tags: [smoke]
user_prompt: How long do I have to return a lamp?
artifact_checks:
  - tool_used: search
  - {contains: 30 days, in: context}   # the right page was found
  - contains: 30 days                  # and the reply uses it
