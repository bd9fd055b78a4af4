- mutant: 'turn 2: flow.yaml: step report: upgraded: first.map(r => again.[-find-]{+findLast+}(a => a.region'
  reason: A region is closed again at most once.
- mutant: 'turn 2: flow.yaml: step report: unfinished: first.map(r => again.[-find-]{+findLast+}(a => a.region'
  reason: A region is closed again at most once.
