summary: Send the payouts
schema:
  type: object
  required: [bank_url, payouts]
  properties:
    bank_url: {type: string}
    payouts: {type: array, items: {type: object}}
value:
  modules:
    - id: each
      summary: Go through the payouts
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.payouts}
        modules:
          - id: send
            summary: Send one payout
            value:
              type: rawscript
              language: bun
              content: '!inline send.inline_script.ts'
              input_transforms:
                bank_url: {type: javascript, expr: flow_input.bank_url}
                payout: {type: javascript, expr: flow_input.iter.value}
    - id: done
      summary: Report how many were sent
      value:
        type: rawscript
        language: bun
        content: '!inline done.inline_script.ts'
        input_transforms:
          receipts: {type: javascript, expr: results.each}
