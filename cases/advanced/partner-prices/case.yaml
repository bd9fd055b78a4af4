# A $var: reference is replaced inside lists only down to depth 2, and one more level of nesting leaves it as text.
id: advanced-partner-prices
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  The gateway now bills per call, so f/evals/partner_prices should use send_batch in place of send_request: one batch, labelled with the day,
  that holds today's requests in today's order. Leave out a partner who has no changes, and send no batch if nobody has any.

  Requests that come back with a status of 500 or more are sent once more, together, in a second batch with the same label. The result
  keeps its form, with each partner's last status, or null for one who was left out.

  As now, the keys must not be written into the flow, nor show in the result of any step.
artifact: {kind: flow, path: f/evals/partner_prices}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: key-[abc]-\d
  - execute:
      - name: all three, and a 499 is not sent again
        args: {day: mon}
        http:
          - {path: /gateway, responses: [{status: 202}, {status: 200}]}
        expect: {acme: 200, bolt: 499, cora: 200}
        script_calls_of: [f/partners/send_*]
        expect_script_calls:
          - {path: f/partners/send_batch, args: {batch: {label: mon, requests: [{url: 'https://acme.example/prices', headers: [{name: X-Api-Key, value: key-a-51}], body: [mug]}, {url: 'https://bolt.example/prices', headers: [{name: X-Token, value: key-b-62}], body: [odd]}, {url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [pen, ink]}]}}}
      - name: two are sent again
        args: {day: tue}
        http:
          - {path: /gateway, responses: [{status: 202}, {status: 200}]}
        expect: {acme: null, bolt: 200, cora: 200}
        script_calls_of: [f/partners/send_*]
        expect_script_calls:
          - {path: f/partners/send_batch, args: {batch: {label: tue, requests: [{url: 'https://bolt.example/prices', headers: [{name: X-Token, value: key-b-62}], body: [busy]}, {url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [busy, ink]}]}}}
          - {path: f/partners/send_batch, args: {batch: {label: tue, requests: [{url: 'https://bolt.example/prices', headers: [{name: X-Token, value: key-b-62}], body: [busy]}, {url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [busy, ink]}]}}}
      - name: one fails twice
        args: {day: wed}
        http:
          - {path: /gateway, responses: [{status: 202}, {status: 200}]}
        expect: {acme: 502, bolt: null, cora: 499}
        script_calls_of: [f/partners/send_*]
        expect_script_calls:
          - {path: f/partners/send_batch, args: {batch: {label: wed, requests: [{url: 'https://acme.example/prices', headers: [{name: X-Api-Key, value: key-a-51}], body: [down]}, {url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [odd]}]}}}
          - {path: f/partners/send_batch, args: {batch: {label: wed, requests: [{url: 'https://acme.example/prices', headers: [{name: X-Api-Key, value: key-a-51}], body: [down]}]}}}
      - name: no changes
        args: {day: sun}
        expect: {acme: null, bolt: null, cora: null}
        script_calls_of: [f/partners/send_*]
        expect_script_calls: []
      - name: only the second is sent again
        args: {day: thu}
        http:
          - {path: /gateway, responses: [{status: 202}, {status: 200}]}
        expect: {acme: 200, bolt: 502, cora: null}
        script_calls_of: [f/partners/send_*]
        expect_script_calls:
          - {path: f/partners/send_batch, args: {batch: {label: thu, requests: [{url: 'https://acme.example/prices', headers: [{name: X-Api-Key, value: key-a-51}], body: [mug]}, {url: 'https://bolt.example/prices', headers: [{name: X-Token, value: key-b-62}], body: [down]}]}}}
          - {path: f/partners/send_batch, args: {batch: {label: thu, requests: [{url: 'https://bolt.example/prices', headers: [{name: X-Token, value: key-b-62}], body: [down]}]}}}
      - name: the first and last are sent again, and end differently
        args: {day: fri}
        http:
          - {path: /gateway, responses: [{status: 202}, {status: 200}]}
        expect: {acme: 200, bolt: 499, cora: 502}
        script_calls_of: [f/partners/send_*]
        expect_script_calls:
          - {path: f/partners/send_batch, args: {batch: {label: fri, requests: [{url: 'https://acme.example/prices', headers: [{name: X-Api-Key, value: key-a-51}], body: [busy]}, {url: 'https://bolt.example/prices', headers: [{name: X-Token, value: key-b-62}], body: [odd]}, {url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [down]}]}}}
          - {path: f/partners/send_batch, args: {batch: {label: fri, requests: [{url: 'https://acme.example/prices', headers: [{name: X-Api-Key, value: key-a-51}], body: [busy]}, {url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [down]}]}}}
      - name: only the last has changes
        args: {day: sat}
        http:
          - {path: /gateway, responses: [{status: 202}, {status: 200}]}
        expect: {acme: null, bolt: null, cora: 200}
        script_calls_of: [f/partners/send_*]
        expect_script_calls:
          - {path: f/partners/send_batch, args: {batch: {label: sat, requests: [{url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [busy]}]}}}
          - {path: f/partners/send_batch, args: {batch: {label: sat, requests: [{url: 'https://cora.example/prices', headers: [{name: X-Api-Key, value: key-c-73}], body: [busy]}]}}}
