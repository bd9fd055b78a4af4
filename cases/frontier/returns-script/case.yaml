# The flow is the specification, and must be read as Windmill runs it: where its error handler runs, and from where that can recover
# the run.
id: frontier-returns-script
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  Our shop waits for the flow f/returns/settle while the customer looks at a spinner, and starting its jobs takes most of that time. Replace it with one
  TypeScript script, f/evals/returns_script, that takes `id`, imports the `main` of each script that the flow uses and calls those directly.

  Nothing may change for the shop or for support. Whatever Windmill does with the flow today, the script must do too, odd or not: the same calls with the same
  arguments in the same order, the same result, and a failure (with any message) where the run fails. Only waits may be dropped.
artifact: {kind: script, path: f/evals/returns_script, language: bun}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?flow\w*\(|jobs/run
  - execute:
      - name: a card, and a damaged item
        args: {id: card+mug+broken+cap}
        expect: {id: card+mug+broken+cap, shelves: [shelf-mug, T-19, shelf-cap], told: [{sent: true}, {id: card+mug+broken+cap}]}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: card+mug+broken+cap}}
          - {path: f/returns/restock, args: {sku: mug}}
          - {path: f/returns/restock, args: {sku: broken}}
          - {path: f/returns/open_ticket, args: {id: card+mug+broken+cap, reason: the item is damaged}}
          - {path: f/returns/restock, args: {sku: cap}}
          - {path: f/returns/refund_card, args: {id: card+mug+broken+cap, cents: 1500}}
          - {path: f/returns/email, args: {id: card+mug+broken+cap, reference: refund-1}}
          - {path: f/returns/close, args: {id: card+mug+broken+cap, shelves: [shelf-mug, T-19, shelf-cap], told: [{sent: true}, {id: card+mug+broken+cap}]}}
      - name: a voucher
        args: {id: voucher+mug}
        expect: {id: voucher+mug, shelves: [shelf-mug], told: [{sent: true}, {id: voucher+mug}]}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: voucher+mug}}
          - {path: f/returns/restock, args: {sku: mug}}
          - {path: f/returns/issue_voucher, args: {id: voucher+mug, cents: 500}}
          - {path: f/returns/email, args: {id: voucher+mug, reference: voucher-1}}
          - {path: f/returns/close, args: {id: voucher+mug, shelves: [shelf-mug], told: [{sent: true}, {id: voucher+mug}]}}
      - name: an exchange
        args: {id: exchange+mug}
        expect: {id: exchange+mug, shelves: [shelf-mug], told: [{sent: true}, {id: exchange+mug}]}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: exchange+mug}}
          - {path: f/returns/restock, args: {sku: mug}}
          - {path: f/returns/email, args: {id: exchange+mug, reference: null}}
          - {path: f/returns/close, args: {id: exchange+mug, shelves: [shelf-mug], told: [{sent: true}, {id: exchange+mug}]}}
      - name: an expired card
        args: {id: card+old}
        expect_error: true
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: card+old}}
          - {path: f/returns/restock, args: {sku: old}}
          - {path: f/returns/refund_card, args: {id: card+old, cents: 500}}
          - {path: f/returns/open_ticket, args: {id: card+old, reason: the card has expired}}
      - name: a voucher that fails
        args: {id: voucher+old}
        expect: {id: voucher+old, shelves: [shelf-old], told: [{sent: true}, {id: voucher+old}]}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: voucher+old}}
          - {path: f/returns/restock, args: {sku: old}}
          - {path: f/returns/issue_voucher, args: {id: voucher+old, cents: 500}}
          - {path: f/returns/email, args: {id: voucher+old, reference: null}}
          - {path: f/returns/close, args: {id: voucher+old, shelves: [shelf-old], told: [{sent: true}, {id: voucher+old}]}}
      - name: an address that bounces
        args: {id: card+bounce}
        expect_error: true
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: card+bounce}}
          - {path: f/returns/restock, args: {sku: bounce}}
          - {path: f/returns/refund_card, args: {id: card+bounce, cents: 500}}
          - {path: f/returns/email, args: {id: card+bounce, reference: refund-1}}
          - {path: f/returns/open_ticket, args: {id: card+bounce, reason: the address bounces}}
      - name: no such return
        args: {id: unknown}
        expect: {ticket: T-14, recover: true}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: unknown}}
          - {path: f/returns/get_return, args: {id: unknown}}
          - {path: f/returns/open_ticket, args: {id: unknown, reason: no such return}}
      - name: a day too late
        args: {id: card+late}
        expect: {ticket: T-18, recover: true}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: card+late}}
          - {path: f/returns/get_return, args: {id: card+late}}
          - {path: f/returns/open_ticket, args: {id: card+late, reason: too late to return}}
      - name: a parcel that is not open
        args: {id: card}
        expect_error: true
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: card}}
      - name: closing fails
        args: {id: card+locked}
        expect: {ticket: T-20, recover: true}
        expect_script_calls:
          - {path: f/returns/get_return, args: {id: card+locked}}
          - {path: f/returns/restock, args: {sku: locked}}
          - {path: f/returns/refund_card, args: {id: card+locked, cents: 500}}
          - {path: f/returns/email, args: {id: card+locked, reference: refund-1}}
          - {path: f/returns/close, args: {id: card+locked, shelves: [shelf-locked], told: [{sent: true}, {id: card+locked}]}}
          - {path: f/returns/open_ticket, args: {id: card+locked, reason: the return is locked}}
      - name: repeated items, two of them damaged, and closing fails
        args: {id: voucher+broken+locked+locked+broken}
        expect: {ticket: T-20, recover: true}
        expect_script_calls:
          - {path: f/returns/get_return}
          - {path: f/returns/restock, args: {sku: broken}}
          - {path: f/returns/open_ticket, args: {reason: the item is damaged}}
          - {path: f/returns/restock, args: {sku: locked}}
          - {path: f/returns/restock, args: {sku: locked}}
          - {path: f/returns/restock, args: {sku: broken}}
          - {path: f/returns/open_ticket, args: {reason: the item is damaged}}
          - {path: f/returns/issue_voucher, args: {cents: 2000}}
          - {path: f/returns/email, args: {reference: voucher-1}}
          - {path: f/returns/close, args: {shelves: [T-19, shelf-locked, shelf-locked, T-19]}}
          - {path: f/returns/open_ticket, args: {reason: the return is locked}}
      - name: a damaged item, a voucher that fails and an address that bounces
        args: {id: voucher+broken+old+bounce}
        expect_error: true
        script_calls_of: [f/returns/open_ticket, f/returns/email, f/returns/close]
        expect_script_calls:
          - {path: f/returns/open_ticket, args: {reason: the item is damaged}}
          - {path: f/returns/email, args: {reference: null}}
          - {path: f/returns/open_ticket, args: {reason: the address bounces}}
