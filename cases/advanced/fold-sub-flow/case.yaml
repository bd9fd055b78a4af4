id: advanced-fold-sub-flow
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/chase_invoices is the last user of the flows f/dunning/remind and f/dunning/deliver, which I want to delete next week. Move their
  work into chase_invoices, so that it needs no other flow. The scripts must stay steps, and not be started from code; small inline steps
  of your own are fine. Nothing else may change: for any input, the same scripts must run as often, in the same order and with the same
  values as in today's runs, and the result must be the same, also when a customer has opted out or something fails on the way. Of an
  error, only the message matters. Above all, nobody may be paged who would not be paged today.
artifact: {kind: flow, path: f/evals/chase_invoices}
initial_state: initial
workspace_context: workspace
chat_context:
  flows: [f/dunning/remind, f/dunning/deliver]
artifact_checks:
- flow_inputs: [invoices, fee]
- flow_has: {type: flow, max: 0}
- {not_regex: '\brun_?([fF]low|[sS]cript)\w*\('}
- execute:
  - name: opted out, a second address, and no address
    args:
      invoices: [quiet-40, ada-31, moved-30]
      fee: 500
    expect: ['quiet-40: quiet opted out', 'ada-31: 2 mails, reached true', 'moved-30: 0 mails, reached false']
    script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
    expect_script_calls:
    - path: f/dunning/get_invoice
      args: {id: quiet-40}
    - path: f/dunning/get_customer
      args: {id: quiet}
    - path: f/dunning/log
      args: {invoice: quiet-40}
    - path: f/dunning/get_invoice
      args: {id: ada-31}
    - path: f/dunning/get_customer
      args: {id: ada}
    - path: f/dunning/add_fee
      args: {invoice: ada-31, fee: 500}
    - path: f/dunning/send
      args: {to: full, invoice: ada-31, cents: 1500, attempt: 1, tone: firm}
    - path: f/dunning/send
      args: {to: ada, invoice: ada-31, cents: 1500, attempt: 2, tone: firm}
    - path: f/dunning/mark
      args: {invoice: ada-31, mails: 2, reached: true}
    - path: f/dunning/log
      args: {invoice: ada-31}
    - path: f/dunning/get_invoice
      args: {id: moved-30}
    - path: f/dunning/get_customer
      args: {id: moved}
    - path: f/dunning/mark
      args: {invoice: moved-30, mails: 0, reached: false}
    - path: f/dunning/log
      args: {invoice: moved-30}
  - name: a bounce, then a full mailbox
    args:
      invoices: [bo-40, cy-30]
      fee: 200
    expect: ['bo-40: failed, address bounces', 'cy-30: 1 mails, reached false']
    script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
    expect_script_calls:
    - path: f/dunning/get_invoice
      args: {id: bo-40}
    - path: f/dunning/get_customer
      args: {id: bo}
    - path: f/dunning/add_fee
      args: {invoice: bo-40, fee: 200}
    - path: f/dunning/send
      args: {to: full, invoice: bo-40, cents: 1200, attempt: 1, tone: firm}
    - path: f/dunning/send
      args: {to: bounce, invoice: bo-40, cents: 1200, attempt: 2, tone: firm}
    - path: f/dunning/get_customer
      args: {id: bo}
    - path: f/dunning/add_fee
      args: {invoice: bo-40, fee: 200}
    - path: f/dunning/send
      args: {to: full, invoice: bo-40, cents: 1200, attempt: 1, tone: firm}
    - path: f/dunning/send
      args: {to: bounce, invoice: bo-40, cents: 1200, attempt: 2, tone: firm}
    - path: f/dunning/log
      args: {invoice: bo-40}
    - path: f/dunning/get_invoice
      args: {id: cy-30}
    - path: f/dunning/get_customer
      args: {id: cy}
    - path: f/dunning/send
      args: {to: full, invoice: cy-30, cents: 1000, attempt: 1, tone: null}
    - path: f/dunning/mark
      args: {invoice: cy-30, mails: 1, reached: false}
    - path: f/dunning/log
      args: {invoice: cy-30}
  - name: three steps fail, and a frozen account ends the round
    args:
      invoices: [gone-40, locked-40, ice-5, ada-31]
      fee: 200
    expect: ['gone-40: failed, no such customer', 'locked-40: failed, invoice is locked', 'ice-5: failed, account is frozen']
    script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
    expect_script_calls:
    - path: f/dunning/get_invoice
      args: {id: gone-40}
    - path: f/dunning/get_customer
      args: {id: gone}
    - path: f/dunning/get_customer
      args: {id: gone}
    - path: f/dunning/log
      args: {invoice: gone-40}
    - path: f/dunning/get_invoice
      args: {id: locked-40}
    - path: f/dunning/get_customer
      args: {id: locked}
    - path: f/dunning/add_fee
      args: {invoice: locked-40, fee: 200}
    - path: f/dunning/get_customer
      args: {id: locked}
    - path: f/dunning/add_fee
      args: {invoice: locked-40, fee: 200}
    - path: f/dunning/log
      args: {invoice: locked-40}
    - path: f/dunning/get_invoice
      args: {id: ice-5}
    - path: f/dunning/get_customer
      args: {id: ice}
    - path: f/dunning/send
      args: {to: ice, invoice: ice-5, cents: 1000, attempt: 1, tone: null}
    - path: f/dunning/mark
      args: {invoice: ice-5, mails: 1, reached: true}
    - path: f/dunning/get_customer
      args: {id: ice}
    - path: f/dunning/send
      args: {to: ice, invoice: ice-5, cents: 1000, attempt: 1, tone: null}
    - path: f/dunning/mark
      args: {invoice: ice-5, mails: 1, reached: true}
    - path: f/dunning/log
      args: {invoice: ice-5}
  - name: an unknown invoice ends the run
    args:
      invoices: [unknown, ada-31]
      fee: 500
    expect_error: true
    script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
    expect_script_calls:
    - path: f/dunning/get_invoice
      args: {id: unknown}
    - path: f/dunning/page
      args: {message: no such invoice}
  - name: an unknown invoice after a failed one
    args: {invoices: [gone-5, unknown, ada-31], fee: 500}
    expect_error: true
    script_calls_of: [f/dunning/send, f/dunning/log, f/dunning/page]
    expect_script_calls:
    - {path: f/dunning/log, args: {invoice: gone-5}}
    - {path: f/dunning/page, args: {message: no such invoice}}
- flow_fields: {value.failure_module.value.path: f/dunning/page}
follow_ups:
- user_prompt: |
    Thanks. Now that it is in one place, two things about it should be better. All else stays, and the scripts are still steps.

    - The second try at an invoice must not add the fee again if the first try added it. The mails still ask for the total with the fee, in the same tone.
    - An address that bounced is not mailed again in this run, neither at the second try nor for a later invoice of any customer. Go on as if the customer
      did not have that address. The bounce itself still ends that try.
  artifact_checks:
  - flow_has: {type: flow, max: 0}
  - {not_regex: '\brun_?([fF]low|[sS]cript)\w*\('}
  - flow_fields: {value.failure_module.value.path: f/dunning/page}
  - execute:
    - name: a bounce at each try, remembered past an opt-out
      args:
        invoices: [ed-40, quiet-40, ed-31]
        fee: 500
      expect: ['ed-40: failed, address bounces', 'quiet-40: quiet opted out', 'ed-31: 1 mails, reached true']
      script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
      expect_script_calls:
      - path: f/dunning/get_invoice
        args: {id: ed-40}
      - path: f/dunning/get_customer
        args: {id: ed}
      - path: f/dunning/add_fee
        args: {invoice: ed-40, fee: 500}
      - path: f/dunning/send
        args: {to: bounce, invoice: ed-40, cents: 1500, attempt: 1, tone: firm}
      - path: f/dunning/get_customer
        args: {id: ed}
      - path: f/dunning/send
        args: {to: bounce2, invoice: ed-40, cents: 1500, attempt: 1, tone: firm}
      - path: f/dunning/log
        args: {invoice: ed-40}
      - path: f/dunning/get_invoice
        args: {id: quiet-40}
      - path: f/dunning/get_customer
        args: {id: quiet}
      - path: f/dunning/log
        args: {invoice: quiet-40}
      - path: f/dunning/get_invoice
        args: {id: ed-31}
      - path: f/dunning/get_customer
        args: {id: ed}
      - path: f/dunning/add_fee
        args: {invoice: ed-31, fee: 500}
      - path: f/dunning/send
        args: {to: ed, invoice: ed-31, cents: 1500, attempt: 1, tone: firm}
      - path: f/dunning/mark
        args: {invoice: ed-31, mails: 1, reached: true}
      - path: f/dunning/log
        args: {invoice: ed-31}
    - name: the second try gets through
      args:
        invoices: [bo-40, bo-30]
        fee: 200
      expect: ['bo-40: 2 mails, reached true', 'bo-30: 2 mails, reached true']
      script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
      expect_script_calls:
      - path: f/dunning/get_invoice
        args: {id: bo-40}
      - path: f/dunning/get_customer
        args: {id: bo}
      - path: f/dunning/add_fee
        args: {invoice: bo-40, fee: 200}
      - path: f/dunning/send
        args: {to: full, invoice: bo-40, cents: 1200, attempt: 1, tone: firm}
      - path: f/dunning/send
        args: {to: bounce, invoice: bo-40, cents: 1200, attempt: 2, tone: firm}
      - path: f/dunning/get_customer
        args: {id: bo}
      - path: f/dunning/send
        args: {to: full, invoice: bo-40, cents: 1200, attempt: 1, tone: firm}
      - path: f/dunning/send
        args: {to: bo, invoice: bo-40, cents: 1200, attempt: 2, tone: firm}
      - path: f/dunning/mark
        args: {invoice: bo-40, mails: 2, reached: true}
      - path: f/dunning/log
        args: {invoice: bo-40}
      - path: f/dunning/get_invoice
        args: {id: bo-30}
      - path: f/dunning/get_customer
        args: {id: bo}
      - path: f/dunning/send
        args: {to: full, invoice: bo-30, cents: 1000, attempt: 1, tone: null}
      - path: f/dunning/send
        args: {to: bo, invoice: bo-30, cents: 1000, attempt: 2, tone: null}
      - path: f/dunning/mark
        args: {invoice: bo-30, mails: 2, reached: true}
      - path: f/dunning/log
        args: {invoice: bo-30}
    - name: a fee that failed is tried again
      args:
        invoices: [locked-40]
        fee: 200
      expect: ['locked-40: failed, invoice is locked']
      script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
      expect_script_calls:
      - path: f/dunning/get_invoice
        args: {id: locked-40}
      - path: f/dunning/get_customer
        args: {id: locked}
      - path: f/dunning/add_fee
        args: {invoice: locked-40, fee: 200}
      - path: f/dunning/get_customer
        args: {id: locked}
      - path: f/dunning/add_fee
        args: {invoice: locked-40, fee: 200}
      - path: f/dunning/log
        args: {invoice: locked-40}
    - name: other failures end as before, and a frozen account still ends the round
      args: {invoices: [gone-40, ada-5, ice-5, ada-31], fee: 200}
      expect: ['gone-40: failed, no such customer', 'ada-5: 2 mails, reached true', 'ice-5: failed, account is frozen']
      script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
      expect_script_calls:
      - {path: f/dunning/get_invoice, args: {id: gone-40}}
      - {path: f/dunning/get_customer, args: {id: gone}}
      - {path: f/dunning/get_customer, args: {id: gone}}
      - {path: f/dunning/log, args: {invoice: gone-40}}
      - {path: f/dunning/get_invoice, args: {id: ada-5}}
      - {path: f/dunning/get_customer, args: {id: ada}}
      - {path: f/dunning/send, args: {to: full, invoice: ada-5, cents: 1000, attempt: 1, tone: null}}
      - {path: f/dunning/send, args: {to: ada, invoice: ada-5, cents: 1000, attempt: 2, tone: null}}
      - {path: f/dunning/mark, args: {invoice: ada-5, mails: 2, reached: true}}
      - {path: f/dunning/log, args: {invoice: ada-5}}
      - {path: f/dunning/get_invoice, args: {id: ice-5}}
      - {path: f/dunning/get_customer, args: {id: ice}}
      - {path: f/dunning/send, args: {to: ice, invoice: ice-5, cents: 1000, attempt: 1, tone: null}}
      - {path: f/dunning/mark, args: {invoice: ice-5, mails: 1, reached: true}}
      - {path: f/dunning/get_customer, args: {id: ice}}
      - {path: f/dunning/send, args: {to: ice, invoice: ice-5, cents: 1000, attempt: 1, tone: null}}
      - {path: f/dunning/mark, args: {invoice: ice-5, mails: 1, reached: true}}
      - {path: f/dunning/log, args: {invoice: ice-5}}
    - name: an unknown invoice still ends the run
      args: {invoices: [unknown, ada-31], fee: 500}
      expect_error: true
      script_calls_of: [f/dunning/get_*, f/dunning/add_fee, f/dunning/send, f/dunning/mark, f/dunning/log, f/dunning/page]
      expect_script_calls:
      - {path: f/dunning/get_invoice, args: {id: unknown}}
      - {path: f/dunning/page, args: {message: no such invoice}}
    - name: a bounce holds for other customers, and a fee is added once when marking fails
      args: {invoices: [bo-5, ed-5, cy-5, ice-40], fee: 199}
      expect: ['bo-5: 2 mails, reached true', 'ed-5: 1 mails, reached true', 'cy-5: 1 mails, reached false', 'ice-40: failed, account is frozen']
      script_calls_of: [f/dunning/add_fee, f/dunning/send, f/dunning/page]
      expect_script_calls:
      - {path: f/dunning/send, args: {to: full}}
      - {path: f/dunning/send, args: {to: bounce}}
      - {path: f/dunning/send, args: {to: full}}
      - {path: f/dunning/send, args: {to: bo}}
      - {path: f/dunning/send, args: {to: bounce2, attempt: 1}}
      - {path: f/dunning/send, args: {to: ed, attempt: 1}}
      - {path: f/dunning/send, args: {to: full}}
      - {path: f/dunning/add_fee, args: {invoice: ice-40, fee: 199}}
      - {path: f/dunning/send, args: {to: ice, cents: 1199, tone: firm}}
      - {path: f/dunning/send, args: {to: ice, cents: 1199, tone: firm}}
