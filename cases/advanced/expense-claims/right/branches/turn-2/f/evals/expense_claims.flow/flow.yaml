summary: Pay a batch of expense claims
schema:
  type: object
  required:
  - claims
  properties:
    claims: {type: array, items: {type: string}}
value:
  modules:
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.claims}
      skip_failures: false
      modules:
      - id: claim
        value:
          type: script
          path: f/finance/read_claim
          input_transforms:
            claim: {type: javascript, expr: flow_input.iter.value}
      - id: euros
        value:
          type: script
          path: f/finance/to_euros
          input_transforms:
            cents: {type: javascript, expr: results.claim.cents}
            currency: {type: javascript, expr: results.claim.currency}
        skip_if: {expr: results.claim.settled || results.claim.currency === 'EUR'}
      - id: plan
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(before: any, claim: any, cents: any) {
              const state = before ?? { paid_cents: 0, unpaid: [], unseen: {}, away: [], no_iban: [] };
              const open = !claim.settled && !state.no_iban.includes(claim.employee);
              const free = open && (state.unseen[claim.employee] ?? 0) + cents <= 20000;
              const people = [...new Set([claim.manager, claim.deputy])].filter((p) => p && p !== claim.employee && !state.away.includes(p));
              return { state, cents, free, ask: open && !free ? people : [] };
            }
          input_transforms:
            before: {type: javascript, expr: 'results.tally ?? null'}
            claim: {type: javascript, expr: results.claim}
            cents: {type: javascript, expr: results.euros.cents}
      - id: asks
        value:
          type: forloopflow
          iterator: {type: javascript, expr: results.plan.ask}
          skip_failures: false
          modules:
          - id: ask
            value:
              type: script
              path: f/finance/ask_approver
              input_transforms:
                claim: {type: javascript, expr: flow_input.iter_parent.value}
                approver: {type: javascript, expr: flow_input.iter.value}
                cents: {type: javascript, expr: results.plan.cents}
            suspend:
              required_events: 1
              timeout: 7200
              continue_on_disapprove_timeout: true
              resume_form:
                schema: {type: object, properties: {cents: {type: integer}}}
          - id: verdict
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(answer: any, who: any, cents: any) {
                  if (answer?.error) return { cents: 0, silent: answer.error.name === "SuspendedTimedOut" ? who : null };
                  return { cents: Math.min(cents, answer?.cents ?? cents), silent: null };
                }
              input_transforms:
                answer: {type: javascript, expr: resume}
                who: {type: javascript, expr: flow_input.iter.value}
                cents: {type: javascript, expr: results.plan.cents}
            stop_after_if: {expr: '!result.silent', skip_if_stopped: false}
      - id: decision
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(value: any) {
              return value;
            }
          input_transforms:
            value: {type: javascript, expr: '(vs => ({cents: vs.at(-1)?.cents ?? 0, away: vs.map(v => v.silent).filter(Boolean)}))(results.plan.free ? [{cents: results.plan.cents}] : results.asks)'}
      - id: paying
        value:
          type: branchone
          branches:
          - expr: results.decision.cents > 0
            modules:
            - id: tries
              value:
                type: forloopflow
                iterator: {type: javascript, expr: '[1, 2, 3]'}
                skip_failures: false
                modules:
                - id: attempt
                  value:
                    type: script
                    path: f/finance/pay_claim
                    input_transforms:
                      claim: {type: javascript, expr: flow_input.iter_parent.value}
                      cents: {type: javascript, expr: results.decision.cents}
                  continue_on_error: true
                - id: tried
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(value: any) {
                        return value;
                      }
                    input_transforms:
                      value: {type: javascript, expr: results.attempt}
                  stop_after_if: {expr: 'result.error?.message !== ''the bank is offline''', skip_if_stopped: false}
            - id: pay
              value:
                type: rawscript
                language: bun
                content: |
                  export async function main(value: any) {
                    return value;
                  }
                input_transforms:
                  value: {type: javascript, expr: results.tries.at(-1)}
            - id: paid
              value:
                type: branchone
                branches:
                - expr: '!results.pay.error'
                  modules:
                  - id: book
                    value:
                      type: script
                      path: f/finance/book_transfer
                      input_transforms:
                        transfer: {type: javascript, expr: results.pay.transfer}
                        cents: {type: javascript, expr: results.pay.cents}
                    continue_on_error: true
                  - id: unbooked
                    value:
                      type: branchone
                      branches:
                      - expr: results.book.error
                        modules:
                        - id: recall
                          value:
                            type: script
                            path: f/finance/recall_transfer
                            input_transforms:
                              transfer: {type: javascript, expr: results.pay.transfer}
                        - id: book_failed
                          value:
                            type: rawscript
                            language: bun
                            content: |
                              export async function main(message: any) {
                                throw new Error(message);
                              }
                            input_transforms:
                              message: {type: javascript, expr: results.book.error.message}
                          skip_if: {expr: results.book.error.message === 'the period is closed'}
                      default: []
                - expr: results.pay.error.message !== 'the claimant has no IBAN'
                  modules:
                  - id: pay_failed
                    value:
                      type: rawscript
                      language: bun
                      content: |
                        export async function main(message: any) {
                          throw new Error(message);
                        }
                      input_transforms:
                        message: {type: javascript, expr: results.pay.error.message}
                default: []
          default: []
      - id: tally
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(id: any, claim: any, plan: any, decision: any, payment: any, booking: any) {
              const s = plan.state;
              s.away.push(...decision.away);
              if (claim.settled) return s;
              if (decision.cents > 0 && !payment.error && !booking.error) {
                s.paid_cents += decision.cents;
                if (plan.free) s.unseen[claim.employee] = (s.unseen[claim.employee] ?? 0) + decision.cents;
              } else {
                s.unpaid.push(id);
                if (payment?.error) s.no_iban.push(claim.employee);
              }
              return s;
            }
          input_transforms:
            id: {type: javascript, expr: flow_input.iter.value}
            claim: {type: javascript, expr: results.claim}
            plan: {type: javascript, expr: results.plan}
            decision: {type: javascript, expr: results.decision}
            payment: {type: javascript, expr: 'results.decision.cents > 0 ? results.pay : null'}
            booking: {type: javascript, expr: 'results.decision.cents > 0 && !results.pay.error ? results.book : null'}
  - id: total
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(tallies: any) {
          const { paid_cents = 0, unpaid = [] } = tallies.at(-1) ?? {};
          return { paid_cents, unpaid };
        }
      input_transforms:
        tallies: {type: javascript, expr: results.each}
  failure_module:
    id: failure
    value:
      type: script
      path: f/finance/page_finance
      input_transforms:
        step: {type: javascript, expr: 'error.step_id.startsWith(''ask'') ? ''ask'' : error.step_id.replace(''_failed'', '''')'}
        message: {type: javascript, expr: error.message}
