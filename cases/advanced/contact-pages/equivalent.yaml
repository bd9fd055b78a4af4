- mutant: 'flow.yaml: step pages: with skip_failures: true'
  reason: Only reading a page can fail, and that step has continue_on_error.
- mutant: 'flow.yaml: step page: cursor: 0 ? flow_input.cursor[- ?? null-] : results.track.page.cursor'
  reason: A missing input already reads as null.
- mutant: 'flow.yaml: step merge: next: flow_input.cursor[- ?? null-]'
  reason: A missing input already reads as null.
- mutant: 'flow.yaml: step track: enough: 1 >= (flow_input.max_pages [-??-]{+||+} 3)'
  reason: They differ only for 0, and max_pages is at least 1.
- mutant: 'flow.yaml: step merge: (change.op === "commit"[- || change.op === "rollback"-]) open.delete(change.tx);'
  reason: A transaction that was rolled back never commits, and is among those that may stay open.
- mutant: 'flow.yaml: step merge: }]) => from[- && from !== to-]).map(([to, { from'
  reason: Moving a contact to its own address leaves the book as it is.
- mutant: 'flow.yaml: step merge: set: kept[-.filter(([, { fields }]) => fields)-].map(([email, { fields'
  reason: The contacts without fields were only renamed, so they exist, and setting no fields leaves them as they are.
