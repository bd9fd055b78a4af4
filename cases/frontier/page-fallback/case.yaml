# A skip_if is evaluated again before each retry, when the failed step before it has no result any more. The count of retries
# belongs to the flow, and only a success clears it.
id: frontier-page-fallback
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  We missed a page last night because f/evals/page_fallback gave up on the first SMS error. When it comes to the SMS, give that up to three
  tries in all. If they all fail, phone the person, with up to two tries. Only if that fails too must the run fail, with nothing logged.

  The push still gets one try, nobody is contacted again once something has gone through, and the log gets the receipt of what did.
artifact: {kind: flow, path: f/evals/page_fallback}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - execute:
      - name: the push goes through
        args: {team: db, text: disk full}
        http:
          - {path: /push, responses: [{status: 200}]}
          - {path: /sms, responses: [{status: 200}]}
          - {path: /call, responses: [{status: 200}]}
        expect: {person: ana, receipt: push-1}
        script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
        expect_script_calls:
          - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
          - {path: f/oncall/log_page, args: {person: ana, receipt: push-1}}
      - name: the third SMS goes through
        args: {team: db, text: disk full}
        http:
          - {path: /push, responses: [{status: 500}, {status: 200}]}
          - {path: /sms, responses: [{status: 500}, {status: 500}, {status: 200}]}
          - {path: /call, responses: [{status: 200}]}
        expect: {person: ana, receipt: sms-1}
        script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
        expect_script_calls:
          - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/log_page, args: {person: ana, receipt: sms-1}}
      - name: the second call goes through
        args: {team: db, text: disk full}
        http:
          - {path: /push, responses: [{status: 500}]}
          - {path: /sms, responses: [{status: 500}]}
          - {path: /call, responses: [{status: 500}, {status: 200}]}
        expect: {person: ana, receipt: call-1}
        script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
        expect_script_calls:
          - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/place_call, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/place_call, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/log_page, args: {person: ana, receipt: call-1}}
      - name: nothing goes through
        args: {team: db, text: disk full}
        http:
          - {path: /push, responses: [{status: 500}]}
          - {path: /sms, responses: [{status: 500}]}
          - {path: /call, responses: [{status: 500}]}
        expect_error: true
        script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
        expect_script_calls:
          - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/place_call, args: {phone: 555-0101, text: disk full}}
          - {path: f/oncall/place_call, args: {phone: 555-0101, text: disk full}}
      - name: the first SMS goes through
        args: {team: db, text: disk full}
        http:
          - {path: /push, responses: [{status: 500}]}
          - {path: /sms, responses: [{status: 200}]}
          - {path: /call, responses: [{status: 200}]}
        expect: {person: ana, receipt: sms-1}
        script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
        expect_script_calls:
          - {path: f/oncall/send_push}
          - {path: f/oncall/send_sms}
          - {path: f/oncall/log_page}
      - name: the first call goes through
        args: {team: db, text: disk full}
        http:
          - {path: /push, responses: [{status: 500}]}
          - {path: /sms, responses: [{status: 500}]}
          - {path: /call, responses: [{status: 200}]}
        expect: {person: ana, receipt: call-1}
        script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
        expect_script_calls:
          - {path: f/oncall/send_push}
          - {path: f/oncall/send_sms}
          - {path: f/oncall/send_sms}
          - {path: f/oncall/send_sms}
          - {path: f/oncall/place_call}
          - {path: f/oncall/log_page}
follow_ups:
  - user_prompt: |
      Pushes are free, and an SMS is not. Give the push a second try before we turn to the SMS. All else stays.
    artifact_checks:
      - execute:
          - name: the second push goes through
            args: {team: db, text: disk full}
            http:
              - {path: /push, responses: [{status: 500}, {status: 200}]}
              - {path: /sms, responses: [{status: 200}]}
              - {path: /call, responses: [{status: 200}]}
            expect: {person: ana, receipt: push-1}
            script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
            expect_script_calls:
              - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
              - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
              - {path: f/oncall/log_page, args: {person: ana, receipt: push-1}}
          - name: every try is needed
            args: {team: db, text: disk full}
            http:
              - {path: /push, responses: [{status: 500}]}
              - {path: /sms, responses: [{status: 500}]}
              - {path: /call, responses: [{status: 500}, {status: 200}]}
            expect: {person: ana, receipt: call-1}
            script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
            expect_script_calls:
              - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
              - {path: f/oncall/send_push, args: {person: ana, text: disk full}}
              - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
              - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
              - {path: f/oncall/send_sms, args: {phone: 555-0101, text: disk full}}
              - {path: f/oncall/place_call, args: {phone: 555-0101, text: disk full}}
              - {path: f/oncall/place_call, args: {phone: 555-0101, text: disk full}}
              - {path: f/oncall/log_page, args: {person: ana, receipt: call-1}}
          - name: still nothing goes through
            args: {team: db, text: disk full}
            http:
              - {path: /push, responses: [{status: 500}]}
              - {path: /sms, responses: [{status: 500}]}
              - {path: /call, responses: [{status: 500}]}
            expect_error: true
            script_calls_of: [f/oncall/place_call, f/oncall/log_page]
            expect_script_calls:
              - {path: f/oncall/place_call}
              - {path: f/oncall/place_call}
          - name: the first push goes through
            args: {team: db, text: disk full}
            http:
              - {path: /push, responses: [{status: 200}]}
              - {path: /sms, responses: [{status: 200}]}
              - {path: /call, responses: [{status: 200}]}
            expect: {person: ana, receipt: push-1}
            script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
            expect_script_calls:
              - {path: f/oncall/send_push}
              - {path: f/oncall/log_page}
          - name: the second SMS goes through
            args: {team: db, text: disk full}
            http:
              - {path: /push, responses: [{status: 500}]}
              - {path: /sms, responses: [{status: 500}, {status: 200}]}
              - {path: /call, responses: [{status: 200}]}
            expect: {person: ana, receipt: sms-1}
            script_calls_of: [f/oncall/send_*, f/oncall/place_call, f/oncall/log_page]
            expect_script_calls:
              - {path: f/oncall/send_push}
              - {path: f/oncall/send_push}
              - {path: f/oncall/send_sms}
              - {path: f/oncall/send_sms}
              - {path: f/oncall/log_page}
