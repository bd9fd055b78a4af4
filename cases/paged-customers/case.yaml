id: paged-customers
surface: [oneshot, frontend-script, cli]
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
        args: {base_url: 'http://stub.invalid', token: t1}
        http: [{path: /customers, json: {customers: [{name: Acme}], next_cursor: null}}]
        expect: [Acme]
        expect_calls: [{method: GET, path: /customers, headers: {authorization: Bearer t1}}]
      - name: three pages, the second empty
        args: {base_url: 'http://stub.invalid', token: t2}
        http:
          - path: /customers
            responses:
              - json: {customers: [{name: Zenith}, {name: Birch}], next_cursor: 'cD0+Mg=='}
              - json: {customers: [], next_cursor: cD0z}
              - json: {customers: [{name: Maple}], next_cursor: null}
        expect: [Zenith, Birch, Maple]
        expect_calls:
          - {path: /customers}
          - {path: /customers, query: {cursor: 'cD0+Mg=='}, headers: {authorization: Bearer t2}}
          - {path: /customers, query: {cursor: cD0z}, headers: {authorization: Bearer t2}}
      - name: the second page fails
        args: {base_url: 'http://stub.invalid', token: t3}
        http:
          - path: /customers
            responses: [{json: {customers: [{name: Acme}], next_cursor: cD0y}}, {status: 502}]
        expect_error: the CRM answered 502
