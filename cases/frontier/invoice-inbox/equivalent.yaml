- mutant: 'flow.yaml: step each_mail: with parallel: true'
  reason: The mails do not depend on each other, and the prompt fixes the calls and the result but not their order.
- mutant: 'flow.yaml: failure_module: mail: flow_input.iter?.value[- ?? null-]'
  reason: An input that is undefined reaches the script as null.
