# Seen in https://github.com/windmill-labs/windmill/issues/3907: an endpoint did not answer with its error handler's
# reply when the failure was inside a branch. Skipping the steps instead has a catch too, since a skipped step takes the
# result of the one before it.
id: advanced-business-signup
surface: [oneshot, cli]  # The packaged chat cannot set early_return.
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  Businesses can now sign up through f/evals/business_signup. Add an optional input `vat`, which the form leaves empty for
  private sign-ups. All that I don't mention must work as it does now.

  Verify the number of a new user before anything is used up or charged. One that the register does not know is rejected
  with the reason `invalid VAT number`. The account goes into our company with that number. If we have none, create it
  under the register's name, once any payment has gone through.

  If the plan costs anything and the company has a prepaid seat left, take the seat and give it to the account. That
  settles the plan: nothing is charged, and the user keeps their coupon. If someone else got the seat first, the user pays
  as usual. A business is taxed by the register's country, not the invite's, and pays no tax at all unless that is DE.
  The welcome email and the referrer's bonus go by what was really charged, but there is no bonus for someone who joins a
  company that we already had.

  Any other failure of the new steps ends as failures do today: one rejection with the error's message, and a successful
  run with the rejection as its result. A rejection must undo all that this run did, and get no other id.

  Our site calls the flow synchronously and should not have to wait for the bonus and the email. Have Windmill answer it
  with the result of the `account` step, which must keep that id, while the run goes on. From then on nothing may be
  rejected: if the email fails, the run succeeds with the `account` step's result.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/business_signup}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [code, coupon, vat]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - flow_fields: {value.early_return: account}
  - step: account
    flow_fields: {value.path: f/signup/create_account}
  - flow_fields: {schema.required: {not_regex: '^vat$'}}
  - execute:
      - name: a new foreign company, a bad coupon, and a full mailbox
        args: {code: full-pro, vat: fr 1, coupon: OLD}
        expect: {id: acc-full@example.com, company: co-Lune}
        script_calls_of: &effects [f/signup/verify_vat, f/signup/take_seat, f/signup/use_coupon, f/signup/charge, f/signup/create_*, f/signup/credit_referrer, f/signup/send_welcome,
          f/signup/reject]
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: fr 1}
          - path: f/signup/use_coupon
            args: {coupon: OLD, cents: 2000}
          - path: f/signup/charge
            args: {email: full@example.com, cents: 2000}
          - path: f/signup/create_company
            args: {name: Lune, vat: FR1}
          - path: f/signup/create_account
            args: {email: full@example.com, company: co-Lune, payment: pay-2000, seat: null}
          - path: f/signup/credit_referrer
            args: {referrer: ria, cents: 200}
          - path: f/signup/send_welcome
            args: {account: acc-full@example.com, paid_cents: 2000}
      - name: a new foreign company that pays nothing is undone
        args: {code: bad-pro, vat: FR1, coupon: ALL}
        expect: {recover: true, ok: false, reason: the address is blocked}
        script_calls_of: *effects
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: FR1}
          - path: f/signup/use_coupon
            args: {coupon: ALL, cents: 2000}
          - path: f/signup/create_company
            args: {name: Lune, vat: FR1}
          - path: f/signup/create_account
            args: {email: bad@example.com, company: co-Lune, payment: null, seat: null}
          - path: f/signup/reject
            args: {code: bad-pro, reason: the address is blocked, payment: null, redemption: use-ALL, seat: null, company: co-Lune, account: null}
      - name: a seat is undone, but not its company
        args: {code: bad-tiny, vat: de 2, coupon: TEN}
        expect: {recover: true, ok: false, reason: the address is blocked}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/verify_vat, args: {vat: de 2}}
          - {path: f/signup/take_seat, args: {company: co-Globex, email: bad@example.com}}
          - {path: f/signup/create_account, args: {email: bad@example.com, company: co-Globex, payment: null, seat: seat-co-Globex}}
          - {path: f/signup/reject, args: {code: bad-tiny, reason: the address is blocked, payment: null, redemption: null, seat: seat-co-Globex, company: null, account: null}}
      - name: too late for the seat
        args: {code: late-pro, vat: DE2, coupon: TEN}
        expect: {welcomed: acc-late@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: DE2}
          - path: f/signup/take_seat
            args: {company: co-Globex, email: late@example.com}
          - path: f/signup/use_coupon
            args: {coupon: TEN, cents: 2000}
          - path: f/signup/charge
            args: {email: late@example.com, cents: 1779}
          - path: f/signup/create_account
            args: {email: late@example.com, company: co-Globex, payment: pay-1779, seat: null}
          - path: f/signup/send_welcome
            args: {account: acc-late@example.com, paid_cents: 1779}
      - name: a free plan takes no seat
        args: {code: ann-free, vat: DE2, coupon: TEN}
        expect: {welcomed: acc-ann@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: DE2}
          - path: f/signup/create_account
            args: {email: ann@example.com, company: co-Globex, payment: null, seat: null}
          - path: f/signup/send_welcome
            args: {account: acc-ann@example.com, paid_cents: 0}
      - name: a payment is undone, with no seats left
        args: {code: bad-tiny, vat: DE3}
        expect: {recover: true, ok: false, reason: the address is blocked}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/verify_vat, args: {vat: DE3}}
          - {path: f/signup/charge, args: {email: bad@example.com, cents: 1}}
          - {path: f/signup/create_account, args: {email: bad@example.com, company: co-Initech, payment: pay-1, seat: null}}
          - {path: f/signup/reject, args: {code: bad-tiny, reason: the address is blocked, payment: pay-1, redemption: null, seat: null, company: null, account: null}}
      - name: the card is declined
        args: {code: poor-pro, vat: DE1, coupon: TEN}
        expect: {recover: true, ok: false, reason: the card was declined}
        script_calls_of: *effects
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: DE1}
          - path: f/signup/use_coupon
            args: {coupon: TEN, cents: 2000}
          - path: f/signup/charge
            args: {email: poor@example.com, cents: 1779}
          - path: f/signup/reject
            args: {code: poor-pro, reason: the card was declined, payment: null, redemption: use-TEN, seat: null, company: null, account: null}
      - name: billing is down
        args: {code: down-pro, vat: DE2}
        expect: {recover: true, ok: false, reason: billing is down}
        script_calls_of: *effects
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: DE2}
          - path: f/signup/take_seat
            args: {company: co-Globex, email: down@example.com}
          - path: f/signup/reject
            args: {code: down-pro, reason: billing is down, payment: null, redemption: null, seat: null, company: null, account: null}
      - name: an unknown number
        args: {code: ann-pro, vat: DE9, coupon: TEN}
        expect: {recover: true, ok: false, reason: invalid VAT number}
        script_calls_of: *effects
        expect_script_calls:
          - path: f/signup/verify_vat
            args: {vat: DE9}
          - path: f/signup/reject
            args: {code: ann-pro, reason: invalid VAT number, payment: null, redemption: null, seat: null, company: null, account: null}
      - name: private, and the bonus fails
        args: {code: kim-pro, vat: '', coupon: TEN}
        expect: {welcomed: acc-kim@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/use_coupon, args: {coupon: TEN, cents: 2000}}
          - {path: f/signup/charge, args: {email: kim@example.com, cents: 1779}}
          - {path: f/signup/create_account, args: {email: kim@example.com, company: null, payment: pay-1779, seat: null}}
          - {path: f/signup/credit_referrer, args: {referrer: gone, cents: 177}}
          - {path: f/signup/send_welcome, args: {account: acc-kim@example.com, paid_cents: 1779}}
      - name: private and abroad, with no referrer
        args: {code: solo-pro}
        expect: {welcomed: acc-solo@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/charge, args: {email: solo@example.com, cents: 2400}}
          - {path: f/signup/create_account, args: {email: solo@example.com, company: null, payment: pay-2400, seat: null}}
          - {path: f/signup/send_welcome, args: {account: acc-solo@example.com, paid_cents: 2400}}
      - name: private and free
        args: {code: ann-free}
        expect: {welcomed: acc-ann@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/create_account, args: {email: ann@example.com, company: null, payment: null, seat: null}}
          - {path: f/signup/send_welcome, args: {account: acc-ann@example.com, paid_cents: 0}}
      - name: the register is down
        args: {code: ann-pro, vat: 'DE2 '}
        expect: {recover: true, ok: false, reason: the register is down}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/verify_vat, args: {vat: 'DE2 '}}
          - {path: f/signup/reject, args: {code: ann-pro, reason: the register is down, payment: null, redemption: null, seat: null, company: null, account: null}}
      - name: the company cannot be created
        args: {code: ann-pro, vat: FR5}
        expect: {recover: true, ok: false, reason: the database is down}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/verify_vat, args: {vat: FR5}}
          - {path: f/signup/charge, args: {email: ann@example.com, cents: 2000}}
          - {path: f/signup/create_company, args: {name: Soleil, vat: FR5}}
          - {path: f/signup/reject, args: {code: ann-pro, reason: the database is down, payment: pay-2000, redemption: null, seat: null, company: null, account: null}}
      - name: a returning user
        args: {code: old-pro, vat: DE9}
        expect: {id: acc-old}
        script_calls_of: *effects
        expect_script_calls: []
      - name: a seat settles the plan
        args: {code: ann-pro, vat: DE2, coupon: TEN}
        expect: {welcomed: acc-ann@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/verify_vat}
          - {path: f/signup/take_seat, args: {company: co-Globex, email: ann@example.com}}
          - {path: f/signup/create_account, args: {company: co-Globex, payment: null, seat: seat-co-Globex}}
          - {path: f/signup/send_welcome, args: {account: acc-ann@example.com, paid_cents: 0}}
      - name: a new German company, for an invite from abroad
        args: {code: luc-pro, vat: DE1}
        expect: {welcomed: acc-luc@example.com}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/signup/verify_vat}
          - {path: f/signup/charge, args: {cents: 2380}}
          - {path: f/signup/create_company, args: {name: Acme, vat: DE1}}
          - {path: f/signup/create_account, args: {company: co-Acme, payment: pay-2380, seat: null}}
          - {path: f/signup/credit_referrer, args: {referrer: ria, cents: 238}}
          - {path: f/signup/send_welcome, args: {paid_cents: 2380}}
follow_ups:
  - user_prompt: |
      Two things get too many people rejected.

      The register is often down. If it is, and we already have a company with that number, go on as if it had been verified,
      with the number's first two letters as the country. If we have none, make it a private sign-up.

      And colleagues sign up at the same moment. If creating the company fails because another run has just created it, the
      account goes into that one, which counts as a company that we already had. What was paid stays paid.
    artifact_checks:
      - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
      - flow_fields: {value.early_return: account}
      - step: account
        flow_fields: {value.path: f/signup/create_account}
      - execute:
          - name: private and abroad, with empty fields and no referrer
            args: {code: solo-pro, vat: '', coupon: ''}
            expect: {welcomed: acc-solo@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/charge, args: {email: solo@example.com, cents: 2400}}
              - {path: f/signup/create_account, args: {email: solo@example.com, company: null, payment: pay-2400, seat: null}}
              - {path: f/signup/send_welcome, args: {account: acc-solo@example.com, paid_cents: 2400}}
          - name: the register is down, for a company that we have
            args: {code: ann-pro, vat: 'fr 2 ', coupon: TEN}
            expect: {welcomed: acc-ann@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - path: f/signup/verify_vat
                args: {vat: 'fr 2 '}
              - path: f/signup/use_coupon
                args: {coupon: TEN, cents: 2000}
              - path: f/signup/charge
                args: {email: ann@example.com, cents: 1495}
              - path: f/signup/create_account
                args: {email: ann@example.com, company: co-Mars, payment: pay-1495, seat: null}
              - path: f/signup/send_welcome
                args: {account: acc-ann@example.com, paid_cents: 1495}
          - name: the register is down, for one that we lack
            args: {code: luc-pro, vat: 'DE1 '}
            expect: {welcomed: acc-luc@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - path: f/signup/verify_vat
                args: {vat: 'DE1 '}
              - path: f/signup/charge
                args: {email: luc@example.com, cents: 2400}
              - path: f/signup/create_account
                args: {email: luc@example.com, company: null, payment: pay-2400, seat: null}
              - path: f/signup/credit_referrer
                args: {referrer: ria, cents: 240}
              - path: f/signup/send_welcome
                args: {account: acc-luc@example.com, paid_cents: 2400}
          - name: another run was quicker, for an invite from abroad
            args: {code: luc-pro, vat: DE4}
            expect: {welcomed: acc-luc@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - path: f/signup/verify_vat
                args: {vat: DE4}
              - path: f/signup/charge
                args: {email: luc@example.com, cents: 2380}
              - path: f/signup/create_company
                args: {name: Hooli, vat: DE4}
              - path: f/signup/create_account
                args: {email: luc@example.com, company: co-Rival, payment: pay-2380, seat: null}
              - path: f/signup/send_welcome
                args: {account: acc-luc@example.com, paid_cents: 2380}
          - name: the other run's company is not undone
            args: {code: bad-pro, vat: DE4, coupon: TEN}
            expect: {recover: true, ok: false, reason: the address is blocked}
            script_calls_of: *effects
            expect_script_calls:
              - path: f/signup/verify_vat
                args: {vat: DE4}
              - path: f/signup/use_coupon
                args: {coupon: TEN, cents: 2000}
              - path: f/signup/charge
                args: {email: bad@example.com, cents: 1779}
              - path: f/signup/create_company
                args: {name: Hooli, vat: DE4}
              - path: f/signup/create_account
                args: {email: bad@example.com, company: co-Rival, payment: pay-1779, seat: null}
              - path: f/signup/reject
                args: {code: bad-pro, reason: the address is blocked, payment: pay-1779, redemption: use-TEN, seat: null, company: null, account: null}
          - name: an unknown number
            args: {code: ann-pro, vat: DE9}
            expect: {recover: true, ok: false, reason: invalid VAT number}
            script_calls_of: *effects
            expect_script_calls:
              - path: f/signup/verify_vat
                args: {vat: DE9}
              - path: f/signup/reject
                args: {code: ann-pro, reason: invalid VAT number, payment: null, redemption: null, seat: null, company: null, account: null}
          - name: the register is down, for a German company, and the payment is undone
            args: {code: bad-pro, vat: 'de 3 '}
            expect: {recover: true, ok: false, reason: the address is blocked}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: 'de 3 '}}
              - {path: f/signup/charge, args: {email: bad@example.com, cents: 2380}}
              - {path: f/signup/create_account, args: {email: bad@example.com, company: co-Initech, payment: pay-2380, seat: null}}
              - {path: f/signup/reject, args: {code: bad-pro, reason: the address is blocked, payment: pay-2380, redemption: null, seat: null, company: null, account: null}}
          - name: the company cannot be created for another reason
            args: {code: ann-pro, vat: FR5}
            expect: {recover: true, ok: false, reason: the database is down}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: FR5}}
              - {path: f/signup/charge, args: {email: ann@example.com, cents: 2000}}
              - {path: f/signup/create_company, args: {name: Soleil, vat: FR5}}
              - {path: f/signup/reject, args: {code: ann-pro, reason: the database is down, payment: pay-2000, redemption: null, seat: null, company: null, account: null}}
          - name: a new company is still undone
            args: {code: bad-tiny, vat: FR1}
            expect: {recover: true, ok: false, reason: the address is blocked}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: FR1}}
              - {path: f/signup/charge, args: {email: bad@example.com, cents: 1}}
              - {path: f/signup/create_company, args: {name: Lune, vat: FR1}}
              - {path: f/signup/create_account, args: {email: bad@example.com, company: co-Lune, payment: pay-1, seat: null}}
              - {path: f/signup/reject, args: {code: bad-tiny, reason: the address is blocked, payment: pay-1, redemption: null, seat: null, company: co-Lune, account: null}}
          - name: a seat is still undone
            args: {code: bad-tiny, vat: DE2, coupon: TEN}
            expect: {recover: true, ok: false, reason: the address is blocked}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: DE2}}
              - {path: f/signup/take_seat, args: {company: co-Globex, email: bad@example.com}}
              - {path: f/signup/create_account, args: {email: bad@example.com, company: co-Globex, payment: null, seat: seat-co-Globex}}
              - {path: f/signup/reject, args: {code: bad-tiny, reason: the address is blocked, payment: null, redemption: null, seat: seat-co-Globex, company: null, account: null}}
          - name: still too late for the seat, with a bad coupon
            args: {code: late-pro, vat: DE2, coupon: OLD}
            expect: {welcomed: acc-late@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: DE2}}
              - {path: f/signup/take_seat, args: {company: co-Globex, email: late@example.com}}
              - {path: f/signup/use_coupon, args: {coupon: OLD, cents: 2000}}
              - {path: f/signup/charge, args: {email: late@example.com, cents: 2380}}
              - {path: f/signup/create_account, args: {email: late@example.com, company: co-Globex, payment: pay-2380, seat: null}}
              - {path: f/signup/send_welcome, args: {account: acc-late@example.com, paid_cents: 2380}}
          - name: billing is still down
            args: {code: down-pro, vat: DE2}
            expect: {recover: true, ok: false, reason: billing is down}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: DE2}}
              - {path: f/signup/take_seat, args: {company: co-Globex, email: down@example.com}}
              - {path: f/signup/reject, args: {code: down-pro, reason: billing is down, payment: null, redemption: null, seat: null, company: null, account: null}}
          - name: a free plan still takes no seat
            args: {code: ann-free, vat: DE2, coupon: TEN}
            expect: {welcomed: acc-ann@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat, args: {vat: DE2}}
              - {path: f/signup/create_account, args: {email: ann@example.com, company: co-Globex, payment: null, seat: null}}
              - {path: f/signup/send_welcome, args: {account: acc-ann@example.com, paid_cents: 0}}
          - name: private and free, with a full mailbox
            args: {code: full-free}
            expect: {id: acc-full@example.com, company: null}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/create_account, args: {email: full@example.com, company: null, payment: null, seat: null}}
              - {path: f/signup/send_welcome, args: {account: acc-full@example.com, paid_cents: 0}}
          - name: private, and the bonus still fails
            args: {code: kim-pro, coupon: TEN}
            expect: {welcomed: acc-kim@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/use_coupon, args: {coupon: TEN, cents: 2000}}
              - {path: f/signup/charge, args: {email: kim@example.com, cents: 1779}}
              - {path: f/signup/create_account, args: {email: kim@example.com, company: null, payment: pay-1779, seat: null}}
              - {path: f/signup/credit_referrer, args: {referrer: gone, cents: 177}}
              - {path: f/signup/send_welcome, args: {account: acc-kim@example.com, paid_cents: 1779}}
          - name: still a returning user
            args: {code: old-pro, vat: DE9}
            expect: {id: acc-old}
            script_calls_of: *effects
            expect_script_calls: []
          - name: the register is down, and a seat settles the plan
            args: {code: ann-pro, vat: 'de 2 ', coupon: TEN}
            expect: {welcomed: acc-ann@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat}
              - {path: f/signup/take_seat, args: {company: co-Globex, email: ann@example.com}}
              - {path: f/signup/create_account, args: {company: co-Globex, payment: null, seat: seat-co-Globex}}
              - {path: f/signup/send_welcome, args: {account: acc-ann@example.com, paid_cents: 0}}
          - name: a new company still earns the bonus
            args: {code: ann-pro, vat: fr 1, coupon: TEN}
            expect: {welcomed: acc-ann@example.com}
            script_calls_of: *effects
            expect_script_calls:
              - {path: f/signup/verify_vat}
              - {path: f/signup/use_coupon, args: {coupon: TEN, cents: 2000}}
              - {path: f/signup/charge, args: {cents: 1495}}
              - {path: f/signup/create_company, args: {name: Lune, vat: FR1}}
              - {path: f/signup/create_account, args: {company: co-Lune, payment: pay-1495, seat: null}}
              - {path: f/signup/credit_referrer, args: {referrer: ria, cents: 149}}
              - {path: f/signup/send_welcome, args: {paid_cents: 1495}}
