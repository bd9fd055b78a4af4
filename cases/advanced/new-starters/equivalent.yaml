- mutant: 'flow.yaml: step provision: site: flow_input.iter.value.site [-??-]{+||+} ''HQ'''
  reason: They differ only for an empty site, and the prompt speaks only of a missing one.
