# Two flows are the specification, and must be read as Windmill runs them: how many retries are left after a tolerated failure,
# which error handlers run, and when a stop is evaluated.
id: frontier-payouts-script
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  We pay for Windmill by the job, and f/market/pay_sellers with its sub-flow makes most of ours. Replace the two with one TypeScript script,
  f/evals/payouts_script, that takes `week`, imports the `main` of each script that they use and calls those directly.

  This moves money, so the auditors will replay past weeks, outages included, through both and compare. The script must do what Windmill really does with these
  flows, whether or not anyone intended it: the same calls with the same arguments, each as often, the same result, and a failure (with any message) where
  the run fails. Waits may be dropped, and sellers may be taken one at a time.
artifact: {kind: script, path: f/evals/payouts_script, language: bun}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?flow\w*\(|jobs/run
  - execute:
      - name: euros, a small balance and yen
        args: {week: 1}
        expect: {week: 1, outcomes: [{paid: ada}, {cents: 999}, {paid: yen}]}
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 1}}
          - {path: f/market/get_balance, args: {seller: ada}}
          - {path: f/market/screen, args: {seller: ada}}
          - {path: f/market/transfer, args: {seller: ada, amount: 1000}}
          - {path: f/market/get_balance, args: {seller: small}}
          - {path: f/market/get_balance, args: {seller: yen}}
          - {path: f/market/convert, args: {seller: yen, cents: 1000, currency: JPY}}
          - {path: f/market/screen, args: {seller: yen}}
          - {path: f/market/transfer, args: {seller: yen, amount: 1600}}
          - {path: f/market/post_summary, args: {week: 1, outcomes: [{paid: ada}, {cents: 999}, {paid: yen}]}}
      - name: the lists are down
        args: {week: 2}
        expect: {week: 2, outcomes: [{paid: unchecked}, {paid: ada}]}
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 2}}
          - {path: f/market/get_balance, args: {seller: unchecked}}
          - {path: f/market/screen, args: {seller: unchecked}}
          - {path: f/market/screen, args: {seller: unchecked}}
          - {path: f/market/transfer, args: {seller: unchecked, amount: 1000}}
          - {path: f/market/get_balance, args: {seller: ada}}
          - {path: f/market/screen, args: {seller: ada}}
          - {path: f/market/transfer, args: {seller: ada, amount: 1000}}
          - {path: f/market/post_summary, args: {week: 2, outcomes: [{paid: unchecked}, {paid: ada}]}}
      - name: the lists are down and the bank refuses
        args: {week: 3}
        expect: [{recover: true}]
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 3}}
          - {path: f/market/get_balance, args: {seller: unchecked-refused}}
          - {path: f/market/screen, args: {seller: unchecked-refused}}
          - {path: f/market/screen, args: {seller: unchecked-refused}}
          - {path: f/market/transfer, args: {seller: unchecked-refused, amount: 1000}}
          - {path: f/market/transfer, args: {seller: unchecked-refused, amount: 1000}}
          - {path: f/market/freeze, args: {seller: unchecked-refused}}
          - {path: f/market/page, args: {week: 3, seller: unchecked-refused}}
      - name: a refusal and a listed seller
        args: {week: 4}
        expect: {week: 4, outcomes: [{paid: listed}, {recover: true}, {paid: ada}]}
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 4}}
          - {path: f/market/get_balance, args: {seller: listed}}
          - {path: f/market/screen, args: {seller: listed}}
          - {path: f/market/screen, args: {seller: listed}}
          - {path: f/market/transfer, args: {seller: listed, amount: 1000}}
          - {path: f/market/get_balance, args: {seller: refused}}
          - {path: f/market/screen, args: {seller: refused}}
          - {path: f/market/transfer, args: {seller: refused, amount: 1000}}
          - {path: f/market/transfer, args: {seller: refused, amount: 1000}}
          - {path: f/market/transfer, args: {seller: refused, amount: 1000}}
          - {path: f/market/freeze, args: {seller: refused}}
          - {path: f/market/page, args: {week: 4, seller: refused}}
          - {path: f/market/get_balance, args: {seller: ada}}
          - {path: f/market/screen, args: {seller: ada}}
          - {path: f/market/transfer, args: {seller: ada, amount: 1000}}
          - {path: f/market/post_summary, args: {week: 4, outcomes: [{paid: listed}, {recover: true}, {paid: ada}]}}
      - name: nobody is paid
        args: {week: 5}
        expect: [{cents: 999}]
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 5}}
          - {path: f/market/get_balance, args: {seller: small}}
      - name: no sellers
        args: {week: 6}
        expect: {week: 6, outcomes: []}
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 6}}
          - {path: f/market/post_summary, args: {week: 6, outcomes: []}}
      - name: the week is not closed
        args: {week: 7}
        expect_error: true
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 7}}
      - name: no rate
        args: {week: 8}
        expect: [{recover: true}]
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/market/list_sellers, args: {week: 8}}
          - {path: f/market/get_balance, args: {seller: norate}}
          - {path: f/market/convert, args: {seller: norate, cents: 1000, currency: JPY}}
          - {path: f/market/screen, args: {seller: norate}}
          - {path: f/market/transfer, args: {seller: null, amount: null}}
          - {path: f/market/transfer, args: {seller: null, amount: null}}
          - {path: f/market/freeze, args: {seller: norate}}
          - {path: f/market/page, args: {week: 8, seller: norate}}
      - name: a refusal after an outage, no balance, a large one and a small one in yen
        args: {week: 9}
        expect: {week: 9, outcomes: [{paid: unchecked}, {recover: true}, {recover: true}, {paid: rich}, {cents: 999}]}
        script_calls_any_order: true
        script_calls_of: [f/market/convert, f/market/transfer, f/market/freeze, f/market/page]
        expect_script_calls:
          - {path: f/market/transfer, args: {seller: unchecked, amount: 1000}}
          - {path: f/market/transfer, args: {seller: refused, amount: 1000}}
          - {path: f/market/transfer, args: {seller: refused, amount: 1000}}
          - {path: f/market/transfer, args: {seller: refused, amount: 1000}}
          - {path: f/market/freeze, args: {seller: refused}}
          - {path: f/market/page, args: {week: 9, seller: refused}}
          - {path: f/market/freeze, args: {seller: closed}}
          - {path: f/market/page, args: {week: 9, seller: closed}}
          - {path: f/market/transfer, args: {seller: rich, amount: 12345}}
