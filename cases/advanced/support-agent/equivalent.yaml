- mutant: 'flow.yaml: tool find_order: without order_id'
  reason: The model supplies whichever inputs of a tool the flow does not fill.
- mutant: 'flow.yaml: tool refund: without order_id'
  reason: The model supplies whichever inputs of a tool the flow does not fill.
- mutant: 'flow.yaml: tool refund: without cents'
  reason: The model supplies whichever inputs of a tool the flow does not fill.
- mutant: 'flow.yaml: step agent: without output_type'
  reason: Text is the default.
