- mutant: 'flow.yaml: step sync: with skip_failures: true'
  reason: Its only step has continue_on_error, so no iteration fails.
