# Seen in https://github.com/windmill-labs/windmill/pull/9547: a step with both skip_if and retry lost its retries.
# Windmill also counts retries for a whole flow until a step succeeds, so a fallback in line with an exhausted step gets
# none.
id: frontier-sms-fallback
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  f/evals/sms_fallback must cope with long texts and flaky providers. The recipient must get the whole text, in order, with
  nothing added, dropped or repeated.

  Send it in parts, one after another. A part is the longest start of the undelivered text that the provider at hand takes
  and that ends with a space or with the text itself. If there is no such start, it is as many whole code points as that
  provider takes. The key of the n-th part that the recipient gets is `<message_id>-<n>`, from 1, on every try.

  A part goes first to the provider that delivered the one before (the primary, at the start), and then if need be to the
  other. Each has up to three tries for a part, but try again only after a 429 or a 5xx. A 400 means that the number is
  bad: call nothing more, and let the run succeed. A provider that answers with any other status has locked us out, and is
  sent nothing more in this run. If no provider delivers a part, the run fails.

  A try that ends in a 5xx other than 503 may have been delivered all the same. So before you give up on a provider for a
  part that it may have delivered, ask it, once. Each question costs money, so ask at no other time. If it cannot say,
  send nothing more and fail the run.

  Return `{parts, complete}`: the `{provider, id}` of each part known to be delivered, and whether that is the whole text.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/sms_fallback}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [message_id, to, text]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - execute:
      - name: each part has its own alphabet
        args: {message_id: m1, to: '+4915', text: 'Grüße [5€] Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is
            on its way and will reach you on Monday between nine a Your parcel is on its way and will reach you on Monday between nine and noon. See the_map`s
            pin xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx😀yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy
            z'}
        http:
          - path: /send_primary
            responses:
              - json: {id: p1}
              - {status: 429}
              - {status: 502}
              - json: {id: p2}
              - json: {id: p3}
              - json: {id: p4}
              - json: {id: p5}
              - json: {id: p6}
        expect:
          parts:
            - {provider: primary, id: p1}
            - {provider: primary, id: p2}
            - {provider: primary, id: p3}
            - {provider: primary, id: p4}
            - {provider: primary, id: p5}
            - {provider: primary, id: p6}
          complete: true
        expect_script_calls:
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Grüße [5€] Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way
                and will reach you on Monday between nine ', key: m1-1}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'a Your parcel is on its way and will reach you on Monday between nine and noon. See ', key: m1-2}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'a Your parcel is on its way and will reach you on Monday between nine and noon. See ', key: m1-2}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'a Your parcel is on its way and will reach you on Monday between nine and noon. See ', key: m1-2}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'the_map`s pin ', key: m1-3}
          - path: f/sms/send_primary
            args: {to: '+4915', text: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, key: m1-4}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 😀yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy, key: m1-5}
          - path: f/sms/send_primary
            args: {to: '+4915', text: ' z', key: m1-6}
      - name: to the backup and back, cutting anew
        args: {message_id: m2, to: '+4915', text: 'Grüße für 5€: Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel
            is on its wa a Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will reach you on Monday
            between nine and noon. Your parcel is on its way and will reach you on Monday between nine and noon. '}
        http:
          - path: /send_primary
            responses:
              - {status: 500}
              - {status: 429}
              - {status: 503}
              - json: {id: p2}
              - json: {id: p3}
          - path: /find_delivery
            responses:
              - json:
                  id: null
                  error: {message: no route}
          - path: /send_backup
            responses:
              - json: {id: b1}
              - {status: 503}
              - {status: 429}
              - {status: 503}
        expect:
          parts:
            - {provider: backup, id: b1}
            - {provider: primary, id: p2}
            - {provider: primary, id: p3}
          complete: true
        expect_script_calls:
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Grüße für 5€: Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its wa
                a Your parcel is on its way and will ', key: m2-1}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Grüße für 5€: Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its wa
                a Your parcel is on its way and will ', key: m2-1}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Grüße für 5€: Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its wa
                a Your parcel is on its way and will ', key: m2-1}
          - path: f/sms/find_delivery
            args: {provider: primary, key: m2-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'Grüße für 5€: Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its ',
              key: m2-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'wa a Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will ',
              key: m2-2}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'wa a Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will ',
              key: m2-2}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'wa a Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will ',
              key: m2-2}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'wa a Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will
                reach you on Monday between nine and ', key: m2-2}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'noon. Your parcel is on its way and will reach you on Monday between nine and noon. ', key: m2-3}
      - name: delivered by a provider that then refuses
        args: {message_id: m3, to: '+4915', text: 'Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way
            and will reach you on Monday between nine and noon. Your parcel is on its way and will reach you on Saturday between nine and noon. Your parcel
            is on its way and will reach you on Monday between nine and noon. '}
        http:
          - path: /send_primary
            responses:
              - {status: 504}
              - {status: 401}
          - path: /find_delivery
            responses:
              - json: {id: p1, error: null}
              - json: {id: null, error: null}
          - path: /send_backup
            responses:
              - json: {id: b2}
              - {status: 502}
              - {status: 403}
        expect_error: true
        expect_script_calls:
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will reach
                you on Monday between nine and noon. ', key: m3-1}
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Monday between nine and noon. Your parcel is on its way and will reach
                you on Monday between nine and noon. ', key: m3-1}
          - path: f/sms/find_delivery
            args: {provider: primary, key: m3-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Saturday between nine and noon. Your parcel is on its way and will ',
              key: m3-2}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'reach you on Monday between nine and noon. ', key: m3-3}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'reach you on Monday between nine and noon. ', key: m3-3}
          - path: f/sms/find_delivery
            args: {provider: backup, key: m3-3}
      - name: found at the backup, and then a bad number
        args: {message_id: m4, to: '+4915', text: 'Your parcel is on its way and will reach you on Tuesday between nine and noon. Your parcel is on its way
            and will reach you on Monday between nine and noon. '}
        http:
          - path: /send_primary
            responses:
              - {status: 499}
          - path: /send_backup
            responses:
              - {status: 503}
              - {status: 500}
              - {status: 429}
              - {status: 500}
              - {status: 400}
          - path: /find_delivery
            responses:
              - json: {id: b1, error: null}
        expect:
          parts:
            - {provider: backup, id: b1}
          complete: false
        expect_script_calls:
          - path: f/sms/send_primary
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Tuesday between nine and noon. Your parcel is on its way and will reach
                you on Monday between nine and noon. ', key: m4-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Tuesday between nine and noon. Your parcel is on its way and will reach ',
              key: m4-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Tuesday between nine and noon. Your parcel is on its way and will reach ',
              key: m4-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'Your parcel is on its way and will reach you on Tuesday between nine and noon. Your parcel is on its way and will reach ',
              key: m4-1}
          - path: f/sms/find_delivery
            args: {provider: backup, key: m4-1}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'you on Monday between nine and noon. ', key: m4-2}
          - path: f/sms/send_backup
            args: {to: '+4915', text: 'you on Monday between nine and noon. ', key: m4-2}
      - name: the provider cannot say
        args: {message_id: m5, to: '+4915', text: Your code is 12}
        http:
          - path: /send_primary
            responses:
              - {status: 502}
              - {status: 404}
          - path: /find_delivery
            responses:
              - {status: 503}
        expect_error: true
        expect_script_calls:
          - path: f/sms/send_primary
            args: {to: '+4915', text: Your code is 12, key: m5-1}
          - path: f/sms/send_primary
            args: {to: '+4915', text: Your code is 12, key: m5-1}
          - path: f/sms/find_delivery
            args: {provider: primary, key: m5-1}
      - name: a doubt ends with its part, and both providers run out of tries
        args: {message_id: m6, to: '+4915', text: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab}
        http:
          - {path: /send_primary, responses: [{status: 502}, {json: {id: p1}}, {status: 429}]}
          - {path: /send_backup, responses: [{status: 503}]}
        expect_error: true
        expect_script_calls:
          - {path: f/sms/send_primary, args: {key: m6-1}}
          - {path: f/sms/send_primary, args: {key: m6-1}}
          - {path: f/sms/send_primary, args: {text: b, key: m6-2}}
          - {path: f/sms/send_primary, args: {text: b, key: m6-2}}
          - {path: f/sms/send_primary, args: {text: b, key: m6-2}}
          - {path: f/sms/send_backup, args: {text: b, key: m6-2}}
          - {path: f/sms/send_backup, args: {text: b, key: m6-2}}
          - {path: f/sms/send_backup, args: {text: b, key: m6-2}}
      - name: a bad number at once
        args: {message_id: m7, to: '+4915', text: Your code is 12}
        http:
          - {path: /send_primary, responses: [{status: 400}]}
        expect: {parts: [], complete: false}
        expect_script_calls:
          - {path: f/sms/send_primary, args: {key: m7-1}}
