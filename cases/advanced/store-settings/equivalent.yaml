- mutant: 'flow.yaml: step mask_good: without skip_if'
  reason: Masking has no effects, and its result is read only for an EU store that has such orders.
- mutant: 'flow.yaml: step mask_good: skip_if: [-!results.settings.eu || -]results.rows.length === 0'
  reason: Masking has no effects, and its result is read only for an EU store that has such orders.
- mutant: 'flow.yaml: step mask_good: skip_if: !results.settings.eu[- || results.rows.length === 0-]'
  reason: Masking has no effects, and its result is read only for an EU store that has such orders.
- mutant: 'flow.yaml: step mask_bad: without skip_if'
  reason: Masking has no effects, and its result is read only for an EU store that has such orders.
- mutant: 'flow.yaml: step mask_bad: skip_if: [-!results.settings.eu || -]results.sort.bad.length === 0'
  reason: Masking has no effects, and its result is read only for an EU store that has such orders.
- mutant: 'flow.yaml: step mask_bad: skip_if: !results.settings.eu[- || results.sort.bad.length === 0-]'
  reason: Masking has no effects, and its result is read only for an EU store that has such orders.
- mutant: 'flow.yaml: step aside: orders: (results.settings.eu[- && results.sort.bad.length-] ? results.mask_bad.orders :'
  reason: The step is skipped when there are no such orders.
- mutant: 'flow.yaml: step upload: orders: (results.settings.eu[- && results.rows.length-] ? results.mask_good.orders :'
  reason: The step is skipped when there are no such orders.
- mutant: 'flow.yaml: step park: orders: (results.settings.eu[- && results.rows.length-] ? results.mask_good.orders :'
  reason: The step is skipped when there are no such orders.
- mutant: 'flow.yaml: step text: aside: ([-results.settings.eu && results.sort.bad.length-]{+false+} ? results.mask_bad.orders :'
  reason: If masking leaves nothing to set aside, the skipped step passes on the mask's count of 0, which adds nothing to the text.
