- mutant: 'flow.yaml: step pages: stop_after_if: !result.next || all_iters.length [->=-]{+==+} 6'
  reason: The count of pages rises by one, so it meets 6 before it can pass it.
- mutant: 'flow.yaml: step banks: with skip_failures: true'
  reason: Its only step has continue_on_error, so no iteration fails.
- mutant: 'flow.yaml: step slips: with skip_failures: false'
  reason: Its only step has continue_on_error, so no iteration fails.
- mutant: 'flow.yaml: step slips: with parallel: true'
  reason: The calls and the order of the slips stay the same, and the prompt does not ask for one slip at a time.
