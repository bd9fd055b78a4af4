id: label-ticket
category: classify
critical: true
tags: [smoke]
user_prompt: |
  Label this ticket as billing, bug or question. Reply with the label alone, in lower case.

  "The app works fine, but you charged my card twice in March."
artifact_checks:
  - equals: billing
