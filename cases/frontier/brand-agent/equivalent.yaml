- mutant: 'flow.yaml: tool lookup_order: shop_id: resource(`f/brands/${flow_input.brand [-||-]{+??+} ''acme''}/shop`).id'
  reason: They differ only for an empty brand, which the prompt leaves open.
- mutant: 'flow.yaml: tool lookup_order: without number'
  reason: The model fills an input that the flow leaves out.
- mutant: 'flow.yaml: tool give_voucher: without cents'
  reason: The model fills an input that the flow leaves out.
- mutant: 'flow.yaml: tool give_voucher: max_cents: Number(variable(`f/brands/${flow_input.brand [-||-]{+??+} ''acme''}/voucher_cap`))'
  reason: They differ only for an empty brand, which the prompt leaves open.
- mutant: 'flow.yaml: tool give_voucher: currency: resource(`f/brands/${flow_input.brand [-||-]{+??+} ''acme''}/shop`).currency'
  reason: They differ only for an empty brand, which the prompt leaves open.
- mutant: 'flow.yaml: step agent: without output_type'
  reason: Text is the default.
- mutant: 'flow.yaml: step agent: system_prompt: variable(`f/brands/${flow_input.brand [-||-]{+??+} ''acme''}/prompt`)'
  reason: They differ only for an empty brand, which the prompt leaves open.
- mutant: 'flow.yaml: step send: from: <'' + variable(`f/brands/${flow_input.brand [-||-]{+??+} ''acme''}/sender`) + ''>'''
  reason: They differ only for an empty brand, which the prompt leaves open.
- mutant: 'flow.yaml: step send: bcc: variable(`f/brands/${flow_input.brand [-||-]{+??+} ''acme''}/archive`)'
  reason: They differ only for an empty brand, which the prompt leaves open.
