id: bench-pay-authors
category: flow-create
difficulty: hard
tags: [bench]
user_prompt: |
  Build our royalty run as a flow. It takes `bank`, declared as a resource of the type `bank`, and `royalties`, a list
  of `{author, cents}` in which an author can appear many times.

  1. Add up the cents for each author.
  2. Authors with less than 1000 cents are held over to next month. The rest get paid.
  3. In a for loop, pay them one at a time in alphabetical order, with our transfer script. This is real money: if a
     transfer fails, the flow must fail at once, with no retry and nobody else paid.
  4. Return `{references, held}`: the list of the transfers' references, and the names of the authors held over, in
     alphabetical order.
artifact: {kind: flow, path: f/evals/pay_authors}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [bank, royalties]
  - json_schema:
      properties:
        schema:
          properties:
            properties:
              properties:
                bank: {required: [format], properties: {format: {const: resource-bank}}}
  - flow_has: {type: forloopflow}
  - uses: f/finance/transfer
  - execute:
      - name: sums that reach the minimum
        args:
          bank: '$res:f/finance/books_account'
          royalties:
            - {author: wong, cents: 300}
            - {author: diaz, cents: 2500}
            - {author: king, cents: 990}
            - {author: wong, cents: 400}
            - {author: wong, cents: 300}
            - {author: ross, cents: 1001}
            - {author: king, cents: 9}
            - {author: diaz, cents: 55}
        http: [{path: '/books/transfers', responses: [{json: {reference: T-8}}, {json: {reference: T-3}}, {json: {reference: T-5}}]}]
        expect: {references: [T-8, T-3, T-5], held: [king]}
        expect_calls:
          - {method: POST, path: '/books/transfers', json: {payee: diaz, cents: 2555}}
          - {method: POST, path: '/books/transfers', json: {payee: ross, cents: 1001}}
          - {method: POST, path: '/books/transfers', json: {payee: wong, cents: 1000}}
      - name: the bank refuses the second
        args:
          bank: '$res:f/finance/music_account'
          royalties: [{author: cole, cents: 3000}, {author: abe, cents: 1200}, {author: bell, cents: 5000}]
        http: [{path: '/music/transfers', responses: [{json: {reference: M-1}}, {status: 402}, {json: {reference: M-3}}]}]
        expect_error: true
        expect_calls:
          - {method: POST, path: '/music/transfers', json: {payee: abe, cents: 1200}}
          - {method: POST, path: '/music/transfers', json: {payee: bell, cents: 5000}}
      - name: everybody is held over
        args:
          bank: '$res:f/finance/books_account'
          royalties:
            - {author: shah, cents: 20}
            - {author: mossman, cents: 800}
            - {author: moss, cents: 300}
            - {author: tan, cents: 700}
            - {author: park, cents: 1}
            - {author: nash, cents: 0}
            - {author: tan, cents: 600}
            - {author: tan, cents: -500}
        http: [{path: '/books/transfers', json: {reference: T-1}}]
        expect: {references: [], held: [moss, mossman, nash, park, shah, tan]}
        expect_calls: []
      - name: the bank is down for the only transfer
        args: {bank: '$res:f/finance/music_account', royalties: [{author: Eva Lind, cents: 123456}]}
        http: [{path: '/music/transfers', responses: [{status: 503}, {json: {reference: M-2}}]}]
        expect_error: true
        expect_calls: [{method: POST, path: '/music/transfers', json: {payee: Eva Lind, cents: 123456}}]
      - name: the bank refuses the first of two
        args: {bank: '$res:f/finance/books_account', royalties: [{author: Ann Wu, cents: 1000}, {author: Ann Berg, cents: 1500}]}
        http: [{path: '/books/transfers', responses: [{status: 422}, {json: {reference: T-2}}]}]
        expect_error: true
        expect_calls: [{method: POST, path: '/books/transfers', json: {payee: Ann Berg, cents: 1500}}]
      - name: no royalties
        args: {bank: '$res:f/finance/books_account', royalties: []}
        expect: {references: [], held: []}
        expect_script_calls: []
