- mutant: 'flow.yaml: step page: stop_after_if: flow_input.iter.index + 1 [->=-]{+==+} (flow_input.max_pages ?? 4)'
  reason: The count of pages rises by one from 1, so it meets the limit before it can pass it.
- mutant: 'flow.yaml: step page: stop_after_if: 1 >= (flow_input.max_pages [-??-]{+||+} 4)'
  reason: They differ only for 0, and max_pages is at least 1.
