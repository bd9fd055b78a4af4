- mutant: 'flow.yaml: step lock: skip_if: [-results.order.method !== ''locker'' || -]!results.find.locker'
  reason: For another method the search is skipped and passes on the order, which has no locker.
- mutant: 'flow.yaml: step route: !locker.tracking, tracking: locker.tracking[- ?? null-] };'
  reason: Windmill stores an undefined field of a script's result as null.
- mutant: 'flow.yaml: step tell: tracking: [-results.route.courier-]{+true+} ? results.book.tracking :'
  reason: A skipped booking passes on the result before it, which has the locker's tracking number, or none for a pickup.
