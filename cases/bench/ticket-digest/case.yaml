id: bench-ticket-digest
category: flow-create
difficulty: hard
tags: [bench]
user_prompt: |
  Create a flow that posts a support digest. It takes `helpdesk`, declared as a resource of the type `helpdesk`, and
  `channel`.

  1. Read all the tickets with our existing script. We don't know how many pages there are, so use a while loop step
     that stops after the last page.
  2. Keep the tickets whose status is `open`.
  3. Write the digest, like `7 open, 3 urgent`. The second number counts the open tickets whose priority is `urgent`.
  4. Post it to that Slack channel with the hub script and our Slack resource, even if nothing is open, and return
     what the hub script returned.
artifact: {kind: flow, path: f/evals/ticket_digest}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [helpdesk, channel]
  - json_schema:
      properties:
        schema:
          properties:
            properties:
              properties:
                helpdesk: {required: [format], properties: {format: {const: resource-helpdesk}}}
  - flow_has: {type: whileloopflow}
  - uses: [f/support/list_tickets, hub/900101/slack/send_message_to_channel, f/team/slack]
  - execute:
      - name: eleven pages
        args: {helpdesk: '$res:f/support/customers', channel: '#support'}
        expect: {ok: true, channel: '#support', text: '8 open, 3 urgent'}
        script_calls_of: 'hub/**'
        expect_script_calls: &posted [{path: hub/900101/slack/send_message_to_channel, args: {slack: '$res:f/team/slack'}}]
      - name: one page
        args: {helpdesk: '$res:f/support/staff', channel: '#it'}
        expect: {ok: true, channel: '#it', text: '1 open, 0 urgent'}
        script_calls_of: 'hub/**'
        expect_script_calls: *posted
      - name: no tickets
        args: {helpdesk: '$res:f/support/partners', channel: '#partners'}
        expect: {ok: true, channel: '#partners', text: '0 open, 0 urgent'}
        script_calls_of: 'hub/**'
        expect_script_calls: *posted
