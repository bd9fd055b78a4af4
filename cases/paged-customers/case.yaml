id: paged-customers
surface: [oneshot, frontend-script, cli, frontend-global]
category: script-modify
difficulty: hard
tags: [core]
user_prompt: |
  f/evals/list_customers only gets the first page from our CRM. Every reply has a `next_cursor`, a base64 string that
  goes in the query parameter `cursor` of the next request, and the list ends only when it is null. Make the script
  return the names from all pages, in order, asking for each page once. If any page fails, the script should fail the
  way it does today: a partial list is worse than none.
artifact: {kind: script, path: f/evals/list_customers, language: bun}
initial_state: initial
artifact_checks:
  - execute:
      - name: a single page
        args: {base_url: 'http://stub.invalid/v2', token: t1}
        http: [{path: /v2/customers, json: {customers: [{name: Acme}], next_cursor: null}}]
        expect: [Acme]
        expect_calls: [{method: GET, path: /v2/customers, without_query: cursor, headers: {authorization: Bearer t1}}]
      - name: three pages, the second empty
        args: {base_url: 'http://stub.invalid', token: t2}
        http:
          - path: /customers
            responses:
              - json: {customers: [{name: Zenith}, {name: Birch}], next_cursor: 'cD0+Mg=='}
              - json: {customers: [], next_cursor: cD0/}
              - json: {customers: [{name: Maple}, {name: Birch}], next_cursor: null}
        expect: [Zenith, Birch, Maple, Birch]
        expect_calls:
          - {path: /customers}
          - {path: /customers, query: {cursor: 'cD0+Mg=='}, headers: {authorization: Bearer t2}}
          - {path: /customers, query: {cursor: cD0/}, headers: {authorization: Bearer t2}}
      - name: twelve pages, the first and the last empty
        args: {base_url: 'http://stub.invalid', token: t4}
        http:
          - path: /customers
            responses:
              - json: {customers: [], next_cursor: YQ==}
              - json: {customers: [{name: B}], next_cursor: Yg==}
              - json: {customers: [{name: C}], next_cursor: Yw==}
              - json: {customers: [{name: D}], next_cursor: ZA==}
              - json: {customers: [{name: E}], next_cursor: ZQ==}
              - json: {customers: [{name: F}], next_cursor: Zg==}
              - json: {customers: [{name: G}], next_cursor: Zw==}
              - json: {customers: [{name: H}], next_cursor: aA==}
              - json: {customers: [{name: I}], next_cursor: aQ==}
              - json: {customers: [{name: J}], next_cursor: ag==}
              - json: {customers: [{name: K}], next_cursor: aw==}
              - json: {customers: [], next_cursor: null}
        expect: [B, C, D, E, F, G, H, I, J, K]
      - name: the first page fails
        args: {base_url: 'http://stub.invalid', token: t5}
        http: [{path: /customers, status: 401}]
        expect_error: the CRM answered 401
      - name: the second page is not found
        args: {base_url: 'http://stub.invalid', token: t6}
        http: [{path: /customers, responses: [{json: {customers: [{name: Acme}], next_cursor: cD0y}}, {status: 404}]}]
        expect_error: the CRM answered 404
      - name: the second page fails
        args: {base_url: 'http://stub.invalid', token: t3}
        http:
          - path: /customers
            responses: [{json: {customers: [{name: Acme}], next_cursor: cD0y}}, {status: 502}]
        expect_error: the CRM answered 502
        expect_calls: [{path: /customers}, {path: /customers}]
      - name: the third page is refused once
        args: {base_url: 'http://stub.invalid', token: t7}
        http:
          - path: /customers
            responses:
              - json: {customers: [{name: Acme}], next_cursor: cD0y}
              - json: {customers: [{name: Birch}], next_cursor: cD0z}
              - status: 429
              - json: {customers: [{name: Maple}], next_cursor: null}
        expect_error: the CRM answered 429
