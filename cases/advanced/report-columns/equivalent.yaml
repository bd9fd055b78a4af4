- mutant: 'flow.yaml: step each: with skip_failures: true'
  reason: The prompt does not say what becomes of the other readers when one's mail fails.
- mutant: 'flow.yaml: step file: without skip_if'
  reason: Writing a file without columns has no effects, and the mail is still skipped.
