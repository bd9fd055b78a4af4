- mutant: 'flow.yaml: step stow: remark: resume?.remark[- ?? null-]'
  reason: An input that is undefined reaches the script as null.
- mutant: 'flow.yaml: step announce: branch 2: with skip_failure: true'
  reason: The branch's only step continues on error, so the branch never fails.
