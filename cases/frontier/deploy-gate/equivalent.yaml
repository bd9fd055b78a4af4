- mutant: 'flow.yaml: step rounds: iterator: ''staging'' ? [[-1-]{+2+}] : [1,'
  reason: Staging announces nothing, so its round's number is not read.
- mutant: 'flow.yaml: step start: value: ({chat_down: results.end?.chat_down[- ?? false-]})'
  reason: A missing field is false as well.
- mutant: 'flow.yaml: step staging: value: [], window: ''now'', [-announcement: null-]})'
  reason: A missing field already reads as null.
- mutant: 'flow.yaml: step answers: iterator: [[-1-]{+2+}, 2, 3,'
  reason: Only the last item is compared with anything.
- mutant: 'flow.yaml: step answers: iterator: [1, [-2-]{+3+}, 3, 4]'
  reason: Only the last item is compared with anything.
- mutant: 'flow.yaml: step approval: value: announcement: results.email.id, chat_down: [-results.start.chat_down || -]!!results.chat.error})'
  reason: They differ only after the second round, when nothing more is announced.
- mutant: 'flow.yaml: step deploy: backup: [-results.build.migrates-]{+true+} ? results.backup.id :'
  reason: A skipped backup passes on a result that has no id.
- mutant: 'turn 2: flow.yaml: step deploy: backup: [-results.build.migrates-]{+true+} ? results.backup.id :'
  reason: A skipped backup passes on a result that has no id.
- mutant: 'turn 2: flow.yaml: step wait_1_1: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_1: round: [-1-]{+2+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_2: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_2: round: [-1-]{+2+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_3: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_3: round: [-1-]{+2+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_4: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_1_4: round: [-1-]{+2+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_1: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_1: round: [-2-]{+3+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_2: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_2: round: [-2-]{+3+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_3: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_3: round: [-2-]{+3+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_4: without round'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step wait_2_4: round: [-2-]{+3+}'
  reason: The script only carries the wait, and does nothing with the round.
- mutant: 'turn 2: flow.yaml: step answer_1_1: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_1_2: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_1_3: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_1_4: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_2_1: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_2_2: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_2_3: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step answer_2_4: window: resume?.window[- || null-]'
  reason: A missing window already reads as null, and the prompt does not say how an empty one is recorded.
- mutant: 'turn 2: flow.yaml: step wait_1_3: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step answer_1_3: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step wait_1_4: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step answer_1_4: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step enough_1: stop_after_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step freeze_1: window: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step wait_2_3: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step answer_2_3: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step wait_2_4: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step answer_2_4: skip_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step enough_2: stop_after_if: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step freeze_2: window: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step deploy: window: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step deploy: window: all.filter((a, i) => [-a && -]a.approver !== author #2'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step deploy: approved_by: all.filter((a, i) => [-a && -]a.approver !== author'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step deploy: approved_by: all.filter((a, i) => [-a && -]a.approver !== author #2'
  reason: A skipped answer passes on the result before it, so none of these is missing.
- mutant: 'turn 2: flow.yaml: step freeze_1: window: results.build.author).map(a => a.window).find(Boolean) [-??-]{+||+} ''now'''
  reason: The window that is found is never empty.
- mutant: 'turn 2: flow.yaml: step freeze_2: window: results.build.author).map(a => a.window).find(Boolean) [-??-]{+||+} ''now'''
  reason: The window that is found is never empty.
- mutant: 'turn 2: flow.yaml: step deploy: window: results.build.author)).map(a => a.window).find(Boolean) [-??-]{+||+} ''now'''
  reason: The window that is found is never empty.
- mutant: 'turn 2: flow.yaml: step wait_1_3: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step answer_1_3: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step wait_1_4: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step answer_1_4: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step enough_1: stop_after_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step wait_2_3: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step answer_2_3: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step wait_2_4: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step answer_2_4: skip_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step enough_2: stop_after_if: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step deploy: approved_by: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
- mutant: 'turn 2: flow.yaml: step deploy: approved_by: author && all.[-findIndex-]{+findLastIndex+}(b => b?.approver #2'
  reason: Either way each approver counts once, and the answers end with the second one's first, so their order stays.
