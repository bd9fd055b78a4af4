# A tolerated failure leaves the flow's count of retries used up, and its suspend does not wait. The failure module runs in an
# iteration even if the loop skips failures.
id: advanced-vendor-signup
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/vendor_signup fails over things that we can live without. From now on none of these three fails the run or pages anyone:

  - The credit score cannot be had, after its usual tries. Register the vendor with a null score.
  - The chat message cannot be posted. Purchasing also sees waiting runs in Windmill.
  - Pushing to a system fails. The other systems still get the vendor, and the result has a new field `unsynced`, the systems that
    failed, in order.

  Everything else must work as it does now, whether or not any of these has happened. No vendor is ever activated without an approval.
artifact: {kind: flow, path: f/evals/vendor_signup}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - json_schema:
      description: Every suspend, at any depth, waits 86400 seconds
      additionalProperties: {$ref: '#'}
      items: {$ref: '#'}
      properties:
        suspend: {required: [timeout], properties: {timeout: {const: 86400}}}
  - execute:
      - name: no score, and registering takes three tries
        args: {vendor: acme}
        http:
          - {path: /score, responses: [{status: 503}]}
          - {path: /register, responses: [{status: 503}, {status: 503}, {status: 200}]}
          - {path: /chat, responses: [{status: 200}]}
        approvals:
          - {approver: pia}
        expect: {record: rec-acme, unsynced: []}
        script_calls_of: [f/vendors/credit_score, f/vendors/register_vendor, f/vendors/ask_in_chat, f/vendors/activate_vendor, f/vendors/push_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/credit_score, args: {vendor: acme}}
          - {path: f/vendors/credit_score}
          - {path: f/vendors/credit_score}
          - {path: f/vendors/register_vendor, args: {score: null}}
          - {path: f/vendors/register_vendor, args: {score: null}}
          - {path: f/vendors/register_vendor, args: {score: null}}
          - {path: f/vendors/ask_in_chat, args: {record: rec-acme}}
          - {path: f/vendors/activate_vendor, args: {record: rec-acme, approved_by: pia}}
          - {path: f/vendors/push_vendor, args: {system: erp}}
          - {path: f/vendors/push_vendor, args: {system: bank}}
          - {path: f/vendors/push_vendor, args: {system: portal}}
      - name: no chat, and two systems refuse
        args: {vendor: odd}
        http:
          - {path: /score, responses: [{status: 503}, {status: 200}]}
          - {path: /register, responses: [{status: 200}]}
          - {path: /chat, responses: [{status: 503}]}
        approvals:
          - {approver: pia}
        expect: {record: rec-odd, unsynced: [erp, portal]}
        script_calls_of: [f/vendors/credit_score, f/vendors/register_vendor, f/vendors/ask_in_chat, f/vendors/activate_vendor, f/vendors/push_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/credit_score}
          - {path: f/vendors/credit_score}
          - {path: f/vendors/register_vendor, args: {score: 71}}
          - {path: f/vendors/ask_in_chat, args: {record: rec-odd}}
          - {path: f/vendors/activate_vendor, args: {record: rec-odd, approved_by: pia}}
          - {path: f/vendors/push_vendor, args: {system: erp}}
          - {path: f/vendors/push_vendor, args: {system: bank}}
          - {path: f/vendors/push_vendor, args: {system: portal}}
      - name: no chat, and a rejection
        args: {vendor: acme}
        http:
          - {path: /score, responses: [{status: 200}]}
          - {path: /register, responses: [{status: 200}]}
          - {path: /chat, responses: [{status: 503}]}
        approvals:
          - {approver: pia, reject: true}
        expect_error: true
        script_calls_of: [f/vendors/credit_score, f/vendors/register_vendor, f/vendors/ask_in_chat, f/vendors/activate_vendor, f/vendors/push_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/credit_score}
          - {path: f/vendors/register_vendor, args: {score: 71}}
          - {path: f/vendors/ask_in_chat}
          - {path: f/vendors/page_purchasing}
      - name: registering fails for good
        args: {vendor: acme}
        http:
          - {path: /score, responses: [{status: 200}]}
          - {path: /register, responses: [{status: 503}]}
          - {path: /chat, responses: [{status: 200}]}
        expect_error: true
        script_calls_of: [f/vendors/credit_score, f/vendors/register_vendor, f/vendors/ask_in_chat, f/vendors/activate_vendor, f/vendors/push_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/credit_score}
          - {path: f/vendors/register_vendor, args: {score: 71}}
          - {path: f/vendors/register_vendor, args: {score: 71}}
          - {path: f/vendors/register_vendor, args: {score: 71}}
          - {path: f/vendors/page_purchasing, args: {message: the register service is down}}
      - name: a score of 0, and one system refuses
        args: {vendor: nil}
        http:
          - {path: /score, responses: [{status: 200}]}
          - {path: /register, responses: [{status: 200}]}
          - {path: /chat, responses: [{status: 200}]}
        approvals:
          - {approver: quin}
        expect: {record: rec-nil, unsynced: [bank]}
        script_calls_of: [f/vendors/register_vendor, f/vendors/activate_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/register_vendor, args: {vendor: nil, score: 0}}
          - {path: f/vendors/activate_vendor, args: {record: rec-nil, approved_by: quin}}
      - name: no chat, and no answer
        args: {vendor: acme}
        http:
          - {path: /score, responses: [{status: 200}]}
          - {path: /register, responses: [{status: 200}]}
          - {path: /chat, responses: [{status: 503}]}
        expect_error: true
        script_calls_of: [f/vendors/activate_vendor, f/vendors/push_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/page_purchasing}
      - name: a rejection is final
        args: {vendor: acme}
        http:
          - {path: /score, responses: [{status: 200}]}
          - {path: /register, responses: [{status: 200}]}
          - {path: /chat, responses: [{status: 200}]}
        approvals:
          - {approver: pia, reject: true}
          - {approver: quin}
        expect_error: true
        script_calls_of: [f/vendors/activate_vendor, f/vendors/push_vendor, f/vendors/page_purchasing]
        expect_script_calls:
          - {path: f/vendors/page_purchasing}
