# Each change meets a rule of the engine. A skip_if is evaluated again before a retry, when the failed step before it has no result
# any more. And right after an approval, a step's own id stands for the result of the step that waited, and no longer for its own of
# the iteration before.
id: frontier-freight-booking
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Two changes to f/evals/freight_booking, please.

  - Runs keep dying with "the gateway is busy". Give each step that goes through the freight gateway (they are all under f/freight/gateway) up to three tries in all
    when it fails with that error. Any other error, or a third busy one, fails the run as it does now.
  - The foreman wants to see each pallet just before it is stowed. Ask him with ask_foreman, and wait up to an hour. His form has an optional text, `remark`, which goes
    to stow. If he rejects a pallet or doesn't answer, the run fails.

  Nothing else should change, and our scripts stay steps of the flow.
artifact: {kind: flow, path: f/evals/freight_booking}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?(script|flow)\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - regex: '(?m)^\s*timeout: 3600$'
  - regex: '(?m)^\s*timeout: 86400$'
  - json_schema:
      description: Every suspend, at any depth, waits 3600 or 86400 seconds
      additionalProperties: {$ref: '#'}
      items: {$ref: '#'}
      properties:
        suspend: {required: [timeout], properties: {timeout: {enum: [3600, 86400]}}}
  - json_schema:
      description: The wait of an hour, at any depth, has a form with the optional field remark
      additionalProperties: {$ref: '#'}
      items: {$ref: '#'}
      properties:
        suspend:
          if: {required: [timeout], properties: {timeout: {const: 3600}}}
          then:
            required: [resume_form]
            properties:
              resume_form:
                required: [schema]
                properties:
                  schema:
                    required: [properties]
                    properties:
                      properties: {required: [remark]}
                      required:
                        not: {contains: {const: remark}, type: array}
  - execute:
      - name: an export, with a third try at every step
        args: {order: export}
        http:
          - {path: /fleet, responses: [{status: 409}]}
          - {path: /accept, responses: [{status: 503}, {status: 503}, {status: 200}]}
          - {path: /declare, responses: [{status: 503}, {status: 503}, {status: 200}]}
          - {path: /label, responses: [{status: 503}, {status: 503}, {status: 200}]}
        approvals:
          - {approver: fin}
          - {approver: flo, payload: {remark: fragile}}
          - {approver: flo}
        expect: {booking: hired-1, invoice: inv-export}
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: export}}
          - {path: f/freight/get_address, args: {customer: oslo}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/weigh, args: {pallet: p2}}
          - {path: f/freight/ask_finance, args: {order: export}}
          - {path: f/freight/insure, args: {order: export, cents: 1000001}}
          - {path: f/freight/book_own_truck, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/gateway/hire, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
          - {path: f/freight/gateway/hire, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
          - {path: f/freight/gateway/hire, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
          - {path: f/freight/list_tariffs, args: {order: export}}
          - {path: f/freight/gateway/declare, args: {booking: hired-1, tariffs: ['8471']}}
          - {path: f/freight/gateway/declare, args: {booking: hired-1, tariffs: ['8471']}}
          - {path: f/freight/gateway/declare, args: {booking: hired-1, tariffs: ['8471']}}
          - {path: f/freight/print_papers, args: {reference: mrn-hired-1}}
          - {path: f/freight/gateway/label, args: {booking: hired-1, pallet: p1}}
          - {path: f/freight/gateway/label, args: {booking: hired-1, pallet: p1}}
          - {path: f/freight/gateway/label, args: {booking: hired-1, pallet: p1}}
          - {path: f/freight/print_label}
          - {path: f/freight/gateway/label, args: {booking: hired-1, pallet: p2}}
          - {path: f/freight/print_label}
          - {path: f/freight/ask_foreman, args: {pallet: p1}}
          - {path: f/freight/stow, args: {pallet: p1, starts_at: 0, remark: fragile}}
          - {path: f/freight/ask_foreman, args: {pallet: p2}}
          - {path: f/freight/stow, args: {pallet: p2, starts_at: 120, remark: null}}
          - {path: f/freight/reserve_dock, args: {booking: hired-1}}
          - {path: f/freight/tell_warehouse, args: {dock: d4, labels: [hired-1/p1, hired-1/p2]}}
          - {path: f/freight/tell_customer, args: {customer: oslo, booking: hired-1}}
          - {path: f/freight/invoice, args: {order: export, cents: 1000001}}
          - {path: f/freight/close_order}
      - name: our own truck
        args: {order: local}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /label, responses: [{status: 200}]}
        approvals:
          - {approver: flo}
        expect: {booking: own-1, invoice: inv-local}
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: local}}
          - {path: f/freight/get_address, args: {customer: leeds}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/book_own_truck, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/label, args: {booking: own-1, pallet: p1}}
          - {path: f/freight/print_label}
          - {path: f/freight/ask_foreman, args: {pallet: p1}}
          - {path: f/freight/stow, args: {pallet: p1, starts_at: 0, remark: null}}
          - {path: f/freight/reserve_dock, args: {booking: own-1}}
          - {path: f/freight/tell_warehouse, args: {dock: d4, labels: [own-1/p1]}}
          - {path: f/freight/tell_customer, args: {customer: leeds, booking: own-1}}
          - {path: f/freight/invoice, args: {order: local, cents: 1000000}}
          - {path: f/freight/close_order}
      - name: no haulier answers
        args: {order: local}
        http:
          - {path: /fleet, responses: [{status: 503}]}
          - {path: /accept, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
        approvals:
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: local}}
          - {path: f/freight/get_address, args: {customer: leeds}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/book_own_truck, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/hire, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
          - {path: f/freight/gateway/hire, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
          - {path: f/freight/gateway/hire, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
      - name: the haulier refuses
        args: {order: local}
        http:
          - {path: /fleet, responses: [{status: 409}]}
          - {path: /accept, responses: [{status: 400}, {status: 200}]}
        approvals:
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: local}}
          - {path: f/freight/get_address, args: {customer: leeds}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/book_own_truck, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/hire, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
      - name: customs stay busy
        args: {order: export}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /declare, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
        approvals:
          - {approver: fin}
          - {approver: flo, payload: {remark: fragile}}
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: export}}
          - {path: f/freight/get_address, args: {customer: oslo}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/weigh, args: {pallet: p2}}
          - {path: f/freight/ask_finance, args: {order: export}}
          - {path: f/freight/insure, args: {order: export, cents: 1000001}}
          - {path: f/freight/book_own_truck, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/list_tariffs, args: {order: export}}
          - {path: f/freight/gateway/declare, args: {booking: own-1, tariffs: ['8471']}}
          - {path: f/freight/gateway/declare, args: {booking: own-1, tariffs: ['8471']}}
          - {path: f/freight/gateway/declare, args: {booking: own-1, tariffs: ['8471']}}
      - name: customs refuse
        args: {order: export}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /declare, responses: [{status: 400}, {status: 200}]}
        approvals:
          - {approver: fin}
          - {approver: flo, payload: {remark: fragile}}
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: export}}
          - {path: f/freight/get_address, args: {customer: oslo}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/weigh, args: {pallet: p2}}
          - {path: f/freight/ask_finance, args: {order: export}}
          - {path: f/freight/insure, args: {order: export, cents: 1000001}}
          - {path: f/freight/book_own_truck, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/list_tariffs, args: {order: export}}
          - {path: f/freight/gateway/declare, args: {booking: own-1, tariffs: ['8471']}}
      - name: no label comes
        args: {order: export}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /declare, responses: [{status: 200}]}
          - {path: /label, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
        approvals:
          - {approver: fin}
          - {approver: flo, payload: {remark: fragile}}
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: export}}
          - {path: f/freight/get_address, args: {customer: oslo}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/weigh, args: {pallet: p2}}
          - {path: f/freight/ask_finance, args: {order: export}}
          - {path: f/freight/insure, args: {order: export, cents: 1000001}}
          - {path: f/freight/book_own_truck, args: {address: oslo dock, kg: 750}}
          - {path: f/freight/list_tariffs, args: {order: export}}
          - {path: f/freight/gateway/declare, args: {booking: own-1, tariffs: ['8471']}}
          - {path: f/freight/print_papers, args: {reference: mrn-own-1}}
          - {path: f/freight/gateway/label, args: {booking: own-1, pallet: p1}}
          - {path: f/freight/gateway/label, args: {booking: own-1, pallet: p1}}
          - {path: f/freight/gateway/label, args: {booking: own-1, pallet: p1}}
      - name: the label is refused
        args: {order: local}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /label, responses: [{status: 400}, {status: 200}]}
        approvals:
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: local}}
          - {path: f/freight/get_address, args: {customer: leeds}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/book_own_truck, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/label, args: {booking: own-1, pallet: p1}}
      - name: the foreman rejects
        args: {order: local}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /label, responses: [{status: 200}]}
        approvals:
          - {approver: flo, reject: true}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: local}}
          - {path: f/freight/get_address, args: {customer: leeds}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/book_own_truck, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/label, args: {booking: own-1, pallet: p1}}
          - {path: f/freight/print_label}
          - {path: f/freight/ask_foreman, args: {pallet: p1}}
      - name: the warehouse cannot be told
        args: {order: local}
        http:
          - {path: /fleet, responses: [{status: 409}]}
          - {path: /accept, responses: [{status: 200}]}
          - {path: /label, responses: [{status: 200}]}
        approvals:
          - {approver: flo}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: local}}
          - {path: f/freight/get_address, args: {customer: leeds}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/book_own_truck, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/hire, args: {address: leeds dock, kg: 300}}
          - {path: f/freight/gateway/quote}
          - {path: f/freight/gateway/accept}
          - {path: f/freight/gateway/label, args: {booking: hired-1, pallet: p1}}
          - {path: f/freight/print_label}
          - {path: f/freight/ask_foreman, args: {pallet: p1}}
          - {path: f/freight/stow, args: {pallet: p1, starts_at: 0, remark: null}}
          - {path: f/freight/reserve_dock, args: {booking: hired-1}}
          - {path: f/freight/tell_warehouse, args: {dock: d4, labels: [hired-1/p1]}}
      - name: a pallet cannot be weighed
        args: {order: heavy}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order}
          - {path: f/freight/get_address}
          - {path: f/freight/weigh, args: {pallet: p9}}
      - name: finance rejects
        args: {order: export}
        http:
          - {path: /fleet, responses: [{status: 200}]}
        approvals:
          - {approver: fin, reject: true}
        expect_error: true
        expect_script_calls:
          - {path: f/freight/get_order, args: {id: export}}
          - {path: f/freight/get_address, args: {customer: oslo}}
          - {path: f/freight/weigh, args: {pallet: p1}}
          - {path: f/freight/weigh, args: {pallet: p2}}
          - {path: f/freight/ask_finance, args: {order: export}}
      - name: a later label is busy, and the foreman does not answer for the fourth pallet
        args: {order: bulk}
        http:
          - {path: /fleet, responses: [{status: 200}]}
          - {path: /label, responses: [{status: 503}, {status: 200}, {status: 503}, {status: 503}, {status: 200}]}
        approvals: [{approver: flo}, {approver: flo, payload: {remark: on top}}, {approver: flo}]
        expect_error: true
        script_calls_of: [f/freight/stow, f/freight/reserve_dock]
        expect_script_calls:
          - {path: f/freight/stow, args: {pallet: p1, starts_at: 0, remark: null}}
          - {path: f/freight/stow, args: {pallet: p2, starts_at: 120, remark: on top}}
          - {path: f/freight/stow, args: {pallet: p3, starts_at: 240, remark: null}}
