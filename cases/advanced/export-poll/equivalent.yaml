- mutant: 'flow.yaml: step work: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'flow.yaml: step plan: longest = Math.[-ceil-]{+round+}((until - since)'
  reason: Half of a whole number is whole or ends in .5, which both round up.
- mutant: 'flow.yaml: step act: branch 2 before branch 1'
  reason: The two conditions never hold together.
- mutant: 'flow.yaml: step act: branch 3 before branch 2'
  reason: The two conditions never hold together.
- mutant: 'flow.yaml: step act: branch 3: with expr: ''true'''
  reason: The loop has ended if there is no call, and the other two calls have their branches before it.
