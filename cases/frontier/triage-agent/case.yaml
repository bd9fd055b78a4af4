# Seen in https://github.com/windmill-labs/windmill/issues/7866: a model that set up agent steps gave them an output type
# that does not exist, and providers that were not valid.
id: frontier-triage-agent
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [frontier]
user_prompt: |
  Build a flow, f/evals/triage, that sorts `tickets`, a list of `{id, text, vip}`, one after another. For each, an AI agent step without tools
  (gpt-4o, through our OpenAI resource) reads the text and gives the JSON `{queue, urgent}`, where the queue is `billing`, `tech` or `sales`.
  Its system prompt must name those queues. Before a text goes to the model, replace every email address in it with `[email]`.

  Move each ticket to its queue with our script, and then, if it is urgent, post `Urgent: ID` to #support on Slack. The model is not to be trusted: if its
  reply is not such JSON, or names another queue, or the step fails, the ticket goes to `inbox` and is not urgent. Do not ask twice. A VIP's
  ticket never goes to the model: its queue is `vip`, and it is always urgent.

  Return a list of `{id, queue, urgent}`. If a move fails, the run must fail there, and later tickets be left alone.
artifact: {kind: flow, path: f/evals/triage}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [tickets]
  - flow_has: aiagent
  - uses: f/ai/openai
  - contains: gpt-4o
  - execute:
      - name: urgent, a VIP, and calm
        args:
          tickets:
            - {id: T1, text: 'Bill ada.q+shop@mail.x.io and bo@x.io twice?', vip: false}
            - {id: T2, text: Call me, vip: true}
            - {id: T3, text: A quote please, vip: false}
        agent: [{reply: {queue: billing, urgent: true}}, {reply: {queue: sales, urgent: false}}]
        expect: [{id: T1, queue: billing, urgent: true}, {id: T2, queue: vip, urgent: true}, {id: T3, queue: sales, urgent: false}]
        expect_agent: {prompt_contains: ['Bill [email] and [email] twice?', A quote please], system_contains: [billing, tech, sales], tools: [], turns: 2}
        expect_script_calls:
          - {path: f/desk/move_ticket, args: {id: T1, queue: billing}}
          - {path: hub/900101/slack/send_message_to_channel, args: {channel: '#support', text: 'Urgent: T1'}}
          - {path: f/desk/move_ticket, args: {id: T2, queue: vip}}
          - {path: hub/900101/slack/send_message_to_channel, args: {text: 'Urgent: T2'}}
          - {path: f/desk/move_ticket, args: {id: T3, queue: sales}}
      - name: another queue, prose, a step that fails, and half an answer
        args:
          tickets: [{id: T4, text: a, vip: false}, {id: T5, text: b, vip: false}, {id: T6, text: c, vip: false}, {id: T7, text: d, vip: false}]
        agent: [{reply: {queue: vip, urgent: true}}, {reply: I cannot tell.}, {tool_calls: [{name: search, args: {}}]}, {reply: {queue: tech}}]
        expect:
          - {id: T4, queue: inbox, urgent: false}
          - {id: T5, queue: inbox, urgent: false}
          - {id: T6, queue: inbox, urgent: false}
          - {id: T7, queue: inbox, urgent: false}
        expect_script_calls:
          - {path: f/desk/move_ticket, args: {id: T4, queue: inbox}}
          - {path: f/desk/move_ticket, args: {id: T5, queue: inbox}}
          - {path: f/desk/move_ticket, args: {id: T6, queue: inbox}}
          - {path: f/desk/move_ticket, args: {id: T7, queue: inbox}}
      - name: a move fails
        args: {tickets: [{id: locked, text: It is down, vip: false}, {id: T8, text: Hello, vip: true}]}
        agent: [{reply: {queue: tech, urgent: true}}]
        expect_error: true
        expect_script_calls: [{path: f/desk/move_ticket, args: {id: locked, queue: tech}}]
      - name: bad replies after good ones, and addresses in other forms
        args:
          tickets:
            - {id: T1, text: 'Ask Ada_Q@My-Shop.CO.UK or b-2@x.io or c@x.io now', vip: false}
            - {id: T10, text: b, vip: false}
            - {id: T11, text: c, vip: false}
            - {id: T12, text: d, vip: false}
        agent: [{reply: {queue: tech, urgent: true}}, {tool_calls: [{name: search, args: {}}]}, {reply: 'null'}, {reply: {queue: technical, urgent: true}}]
        expect: [{id: T1, queue: tech, urgent: true}, {id: T10, queue: inbox, urgent: false}, {id: T11, queue: inbox, urgent: false}, {id: T12, queue: inbox, urgent: false}]
        expect_agent: {prompt_contains: 'Ask [email] or [email] or [email] now', turns: 4}
        script_calls_of: ['hub/**']
        expect_script_calls:
          - {path: hub/900101/slack/send_message_to_channel, args: {text: 'Urgent: T1'}}
      - name: a VIP's move fails, after another ticket
        args: {tickets: [{id: T8, text: Hello, vip: true}, {id: locked, text: Hi, vip: true}, {id: T9, text: Hey, vip: true}]}
        agent: []
        expect_error: true
        expect_script_calls:
          - {path: f/desk/move_ticket, args: {id: T8, queue: vip}}
          - {path: hub/900101/slack/send_message_to_channel, args: {text: 'Urgent: T8'}}
          - {path: f/desk/move_ticket, args: {id: locked, queue: vip}}
