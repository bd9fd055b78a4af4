# When a sub-flow fails, its own failure module runs and then its caller's does too, although a loop or a branch runs the module
# only once. The module also runs for a failure that a loop skips.
id: frontier-laptop-request
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Windmill doesn't call our workspace's error handler for a flow that has one of its own, so ops want the error handler taken out of f/evals/laptop_request. Do its
  work with ordinary steps instead; small inline ones of your own are fine, and our scripts stay steps. The flow f/purchasing/order_item is not ours, and stays as it is.

  Nobody else should notice. Whichever script fails, and whether the manager approves, rejects or never answers, the same scripts must run with the same values
  as today, and the run must succeed or fail as it does today, with the same result if it succeeds.
artifact: {kind: flow, path: f/evals/laptop_request}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?(script|flow)\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - unchanged: f/purchasing/**
  - uses: f/purchasing/order_item
  - flow_fields:
      value.failure_module: {exists: false}
  - json_schema:
      description: Every suspend, at any depth, waits 172800 seconds
      additionalProperties: {$ref: '#'}
      items: {$ref: '#'}
      properties:
        suspend: {required: [timeout], properties: {timeout: {enum: [172800]}}}
  - execute:
      - name: no approval needed
        args: {ticket: small}
        expect: {orders: [acme-mouse, acme-cable]}
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: small}}
          - {path: f/equipment/check_standard, args: {item: mouse}}
          - {path: f/equipment/check_standard, args: {item: cable}}
          - {path: f/purchasing/find_supplier, args: {item: mouse}}
          - {path: f/purchasing/send_order, args: {item: mouse}}
          - {path: f/purchasing/find_supplier, args: {item: cable}}
          - {path: f/purchasing/send_order, args: {item: cable}}
          - {path: f/equipment/update_ticket, args: {ticket: small}}
      - name: the second item cannot be ordered
        args: {ticket: rare}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: rare}}
          - {path: f/equipment/check_standard, args: {item: mouse}}
          - {path: f/equipment/check_standard, args: {item: fax}}
          - {path: f/equipment/check_standard, args: {item: cable}}
          - {path: f/purchasing/find_supplier, args: {item: mouse}}
          - {path: f/purchasing/send_order, args: {item: mouse}}
          - {path: f/purchasing/find_supplier, args: {item: fax}}
          - {path: f/purchasing/tell_buyers, args: {item: fax}}
          - {path: f/equipment/return_ticket, args: {ticket: rare}}
      - name: an item is not standard
        args: {ticket: fancy}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: fancy}}
          - {path: f/equipment/check_standard, args: {item: mouse}}
          - {path: f/equipment/check_standard, args: {item: console}}
          - {path: f/equipment/return_ticket, args: {ticket: fancy}}
      - name: an item cannot be looked up
        args: {ticket: unchecked}
        script_calls_any_order: true
        expect: {orders: [acme-stand, acme-mouse]}
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: unchecked}}
          - {path: f/equipment/check_standard, args: {item: stand}}
          - {path: f/equipment/check_standard, args: {item: mouse}}
          - {path: f/equipment/return_ticket, args: {ticket: unchecked}}
          - {path: f/purchasing/find_supplier, args: {item: stand}}
          - {path: f/purchasing/send_order, args: {item: stand}}
          - {path: f/purchasing/find_supplier, args: {item: mouse}}
          - {path: f/purchasing/send_order, args: {item: mouse}}
          - {path: f/equipment/update_ticket}
      - name: nor can the ticket be returned
        args: {ticket: stuck}
        expect: {orders: [acme-stand]}
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: stuck}}
          - {path: f/equipment/check_standard, args: {item: stand}}
          - {path: f/equipment/return_ticket, args: {ticket: stuck}}
          - {path: f/purchasing/find_supplier, args: {item: stand}}
          - {path: f/purchasing/send_order, args: {item: stand}}
          - {path: f/equipment/update_ticket}
      - name: approved
        args: {ticket: large}
        approvals:
          - {approver: meg}
        expect: {orders: [acme-laptop]}
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: large}}
          - {path: f/equipment/check_standard, args: {item: laptop}}
          - {path: f/equipment/ask_manager, args: {ticket: large}}
          - {path: f/purchasing/find_supplier, args: {item: laptop}}
          - {path: f/purchasing/send_order, args: {item: laptop}}
          - {path: f/equipment/update_ticket}
      - name: rejected
        args: {ticket: large}
        approvals:
          - {approver: meg, reject: true}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: large}}
          - {path: f/equipment/check_standard, args: {item: laptop}}
          - {path: f/equipment/ask_manager}
          - {path: f/equipment/return_ticket, args: {ticket: large}}
      - name: no answer
        args: {ticket: large}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: large}}
          - {path: f/equipment/check_standard, args: {item: laptop}}
          - {path: f/equipment/ask_manager}
          - {path: f/equipment/return_ticket, args: {ticket: large}}
      - name: the manager cannot be asked
        args: {ticket: orphan}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: orphan}}
          - {path: f/equipment/check_standard, args: {item: laptop}}
          - {path: f/equipment/ask_manager}
          - {path: f/equipment/return_ticket, args: {ticket: orphan}}
      - name: no such ticket
        args: {ticket: gone}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: gone}}
          - {path: f/equipment/return_ticket, args: {ticket: gone}}
      - name: the ticket is locked
        args: {ticket: locked}
        expect_error: true
        expect_script_calls:
          - {path: f/equipment/get_request, args: {ticket: locked}}
          - {path: f/equipment/update_ticket, args: {orders: []}}
          - {path: f/equipment/return_ticket, args: {ticket: locked}}
      - name: two items cannot be looked up, and then a rejection
        args: {ticket: stands}
        approvals:
          - {approver: meg, reject: true}
        expect_error: true
        script_calls_of: [f/equipment/ask_manager, f/equipment/return_ticket, f/equipment/update_ticket, f/purchasing/send_order]
        expect_script_calls:
          - {path: f/equipment/return_ticket, args: {ticket: stands}}
          - {path: f/equipment/return_ticket, args: {ticket: stands}}
          - {path: f/equipment/ask_manager}
          - {path: f/equipment/return_ticket, args: {ticket: stands}}
      - name: one item is not standard, and another cannot be looked up
        args: {ticket: mixed}
        expect_error: true
        script_calls_of: [f/equipment/ask_manager, f/equipment/return_ticket, f/equipment/update_ticket, f/purchasing/send_order]
        expect_script_calls:
          - {path: f/equipment/return_ticket, args: {ticket: mixed}}
          - {path: f/equipment/return_ticket, args: {ticket: mixed}}
