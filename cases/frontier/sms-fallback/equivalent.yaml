- mutant: 'flow.yaml: step sending: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'flow.yaml: step act: branch 2 before branch 1'
  reason: The two conditions never hold together.
- mutant: 'flow.yaml: step act: branch 3 before branch 2'
  reason: The two conditions never hold together.
- mutant: 'flow.yaml: step act: branch 3: with expr: ''true'''
  reason: The loop has ended if there is no call, and the other two calls have their branches before it.
- mutant: 'flow.yaml: step ask: with continue_on_error: false'
  reason: The run then fails at the question itself, also with nothing more sent, and the prompt does not say what its error is.
