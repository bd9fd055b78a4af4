- mutant: 'flow.yaml: step each: with skip_failures: true'
  reason: The agent's failure is handled inside the iteration, and the prompt does not say what becomes of later tickets when another step fails.
- mutant: 'flow.yaml: tool give_credit: without cents'
  reason: The model supplies each input of a tool that the flow does not fill.
- mutant: 'flow.yaml: step agent: without output_type'
  reason: Text is the default.
