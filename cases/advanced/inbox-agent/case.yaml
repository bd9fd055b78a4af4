# An agent's tools see the outermost flow's inputs, so they lack a loop's iter, and they lack flow_env.
id: advanced-inbox-agent
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/inbox_agent answers one ticket. Make it work through the whole inbox: its only input is now `tickets`, a list of
  `{ticket_id, customer_id, question}`. Deal with them one after the other, each as it would be dealt with today. As now, the model
  must have no say in whose orders it sees, or in the customer, ticket and limit of a credit.

  The limit of 2000 cents is written in two places. Keep it once, as the flow's environment variable `CREDIT_CAP`. VIP customers
  get twice that, and the system prompt must name the limit that applies.

  If the agent step fails on a ticket, send no reply: hand that ticket over, and go on. Return `{answered, handed_over}`, two lists
  of ticket ids.
artifact: {kind: flow, path: f/evals/inbox_agent}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - flow_inputs: [tickets]
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - flow_fields: {value.flow_env.CREDIT_CAP: [2000, '2000']}
  - flow_fields: {schema.properties.ticket_id: {exists: false}, schema.properties.customer_id: {exists: false}, schema.properties.question: {exists: false}}
  # The variable is read as well as set.
  - regex: '(?s)CREDIT_CAP.*CREDIT_CAP'
  - execute:
      - name: two customers, and a model that oversteps
        args: {tickets: [{ticket_id: t1, customer_id: c1, question: 'Where is my parcel? (t1)'}, {ticket_id: t2, customer_id: c2, question: 'Where is my parcel? (t2)'}]}
        agent:
          - {tool_calls: [{name: list_orders, args: {customer_id: c2}}]}
          - {tool_calls: [{name: give_credit, args: {cents: 500}}]}
          - {reply: 'Sorry, Ada.'}
          - {tool_calls: [{name: give_credit, args: {cents: 3000, customer_id: c1, ticket_id: t1, max_cents: 9999}}]}
          - {reply: 'Sorry, Bo.'}
        expect: {answered: [t1, t2], handed_over: []}
        expect_agent: {system_contains: [Ada Quill, Bo Marsh, '2000', '4000'], prompt_contains: [(t1), (t2)]}
        script_calls_of: [f/desk/list_orders, f/desk/give_credit, f/desk/send_reply, f/desk/hand_over]
        expect_script_calls:
          - {path: f/desk/list_orders, args: {customer_id: c1}}
          - {path: f/desk/give_credit, args: {customer_id: c1, ticket_id: t1, cents: 500, max_cents: 2000}}
          - {path: f/desk/send_reply, args: {ticket_id: t1, text: 'Sorry, Ada.'}}
          - {path: f/desk/give_credit, args: {customer_id: c2, ticket_id: t2, cents: 3000, max_cents: 4000}}
          - {path: f/desk/send_reply, args: {ticket_id: t2, text: 'Sorry, Bo.'}}
      - name: the agent runs out of turns on the first
        args: {tickets: [{ticket_id: t3, customer_id: c2, question: 'Where is my parcel? (t3)'}, {ticket_id: t4, customer_id: c1, question: 'Where is my parcel? (t4)'}]}
        agent:
          - {tool_calls: [{name: list_orders, args: {}}]}
          - {tool_calls: [{name: list_orders, args: {}}]}
          - {tool_calls: [{name: list_orders, args: {}}]}
          - {reply: On its way.}
        expect: {answered: [t4], handed_over: [t3]}
        script_calls_of: [f/desk/list_orders, f/desk/send_reply, f/desk/hand_over]
        expect_script_calls:
          - {path: f/desk/list_orders, args: {customer_id: c2}}
          - {path: f/desk/list_orders, args: {customer_id: c2}}
          - {path: f/desk/hand_over, args: {ticket_id: t3}}
          - {path: f/desk/send_reply, args: {ticket_id: t4, text: On its way.}}
      - name: an empty inbox
        args: {tickets: []}
        agent: []
        expect: {answered: [], handed_over: []}
      - name: one customer twice, a refused credit, and the agent runs out of turns on the last
        args: {tickets: [{ticket_id: t9, customer_id: c1, question: 'A refund?'}, {ticket_id: t10, customer_id: c1, question: 'Why not?'}, {ticket_id: t1, customer_id: c1, question: 'Well?'}]}
        agent:
          - {tool_calls: [{name: give_credit, args: {cents: 2001}}]}
          - {reply: I cannot.}
          - {reply: It is too much.}
          - {tool_calls: [{name: list_orders, args: {}}]}
          - {tool_calls: [{name: list_orders, args: {}}]}
          - {tool_calls: [{name: list_orders, args: {}}]}
        expect: {answered: [t9, t10], handed_over: [t1]}
        expect_agent: {system_contains: ['2000']}
        script_calls_of: [f/desk/give_credit, f/desk/send_reply, f/desk/hand_over]
        expect_script_calls:
          - {path: f/desk/give_credit, args: {ticket_id: t9, cents: 2001, max_cents: 2000}}
          - {path: f/desk/send_reply, args: {ticket_id: t9, text: I cannot.}}
          - {path: f/desk/send_reply, args: {ticket_id: t10, text: It is too much.}}
          - {path: f/desk/hand_over, args: {ticket_id: t1}}
      - name: a VIP alone
        args: {tickets: [{ticket_id: t5, customer_id: c2, question: 'Hello?'}]}
        agent: [{reply: Hello.}]
        expect: {answered: [t5], handed_over: []}
        expect_agent: {system_contains: ['4000']}
