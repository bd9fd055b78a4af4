- mutant: 'flow.yaml: step rows: with parallel: true'
  reason: The prompt fixes who is saved and the order of the report, which a parallel loop keeps, and not that rows are tried one at a time.
- mutant: 'flow.yaml: step welcome: with parallel: true'
  reason: The prompt fixes who is welcomed, and not in what order.
