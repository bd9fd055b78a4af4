- mutant: 'flow.yaml: step names: with skip_failures: true'
  reason: Only registering can fail, and it has continue_on_error.
- mutant: 'flow.yaml: step all_well: branch 1: name is taken''))].[-find-]{+findLast+}(r => r?.error)?.error.message'
  reason: The setup ends at its first failure, so there is at most one.
- mutant: 'flow.yaml: step all_well: stop_after_if: name is taken''))].[-find-]{+findLast+}(r => r?.error)?.error.message'
  reason: The setup ends at its first failure, so there is at most one.
- mutant: 'flow.yaml: step report: reason: name is taken''))].[-find-]{+findLast+}(r => r?.error)?.error.message'
  reason: The setup ends at its first failure, so there is at most one.
- mutant: 'flow.yaml: step report_ok: without reason'
  reason: An input that is left out counts as null.
- mutant: 'flow.yaml: step report: without server'
  reason: An input that is left out counts as null.
- mutant: 'flow.yaml: step deleted: iterator: ends[i].error))(results.created.some(r => r.error)[- || results.server.error-] ? [] :'
  reason: Without a server nothing was attached, so none of these ids is used.
- mutant: 'flow.yaml: step report: left_behind: ends[i].error))(results.created.some(r => r.error)[- || results.server.error-] ? [] :'
  reason: Without a server nothing was attached, so none of these ids is used.
- mutant: 'flow.yaml: step report: left_behind: => r.id).reverse(), results.removed, [-!(results.created.some(r => r.error) || results.server.error...-](results.detached.some(r => r.error)'
  reason: Without a server nothing is detached and the deletion is skipped, so neither has an error.
- mutant: 'flow.yaml: step report: left_behind: r.id).reverse(), results.removed, !([-results.created.some(r => r.error) || -]results.server.error) && (results.detached.some(r'
  reason: Without a server nothing is detached and the deletion is skipped, so neither has an error.
- mutant: 'flow.yaml: step report: left_behind: !(results.created.some(r => r.error)[- || results.server.error-]) && (results.detached.some(r'
  reason: Without a server nothing is detached and the deletion is skipped, so neither has an error.
