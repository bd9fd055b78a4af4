summary: Decide on a refund request, and pay it back
schema:
  type: object
  required:
  - ticket
  - cents
  properties:
    ticket: {type: string}
    cents: {type: integer}
value:
  modules:
  - id: payments
    value:
      type: script
      path: f/support/list_payments
      input_transforms:
        ticket: {type: javascript, expr: flow_input.ticket}
  - id: request
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(payments: any, asked: any) {
          const open = payments.map((p) => ({ ...p, left: p.cents - p.refunded_cents })).filter((p) => p.left > 0);
          open.sort((a, b) => Date.parse(a.paid_at) - Date.parse(b.paid_at));
          const cents = Math.min(asked, open.reduce((sum, p) => sum + p.left, 0));
          const earlier = payments.reduce((sum, p) => sum + p.refunded_cents, 0);
          return { open, earlier, cents, outcome: cents ? "refunded" : "rejected", approved_by: [] };
        }
      input_transforms:
        payments: {type: javascript, expr: results.payments}
        asked: {type: javascript, expr: flow_input.cents}
  - id: leads
    value:
      type: branchone
      branches:
      - expr: results.request.cents > 0 && results.request.cents + results.request.earlier > 5000
        modules:
        - id: ask_leads
          value:
            type: script
            path: f/support/ask_approvers
            input_transforms:
              ticket: {type: javascript, expr: flow_input.ticket}
              team: {type: javascript, expr: '''leads'''}
              cents: {type: javascript, expr: results.request.cents}
          suspend:
            required_events: 1
            timeout: 86400
            continue_on_disapprove_timeout: true
            resume_form:
              schema: {type: object, properties: {cents: {type: integer}}}
        - id: after_leads
          value:
            type: rawscript
            language: bun
            content: |
              export async function main(before: any, answer: any, names: any) {
                const cents = answer?.error ? 0 : Math.min(before.cents, answer?.cents ?? before.cents);
                if (cents > 0) return { ...before, cents, approved_by: [...before.approved_by, ...names] };
                return { ...before, cents, approved_by: [], outcome: answer.error?.name === "SuspendedTimedOut" ? "expired" : "rejected" };
              }
            input_transforms:
              before: {type: javascript, expr: results.request}
              answer: {type: javascript, expr: resume}
              names: {type: javascript, expr: approvers}
      default:
      - id: no_leads
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(value: any) {
              return value;
            }
          input_transforms:
            value: {type: javascript, expr: results.request}
  - id: finance
    value:
      type: branchone
      branches:
      - expr: results.leads.cents > 0 && results.leads.cents + results.leads.earlier > 50000
        modules:
        - id: ask_finance
          value:
            type: script
            path: f/support/ask_approvers
            input_transforms:
              ticket: {type: javascript, expr: flow_input.ticket}
              team: {type: javascript, expr: '''finance'''}
              cents: {type: javascript, expr: results.leads.cents}
          suspend:
            required_events: 1
            timeout: 86400
            continue_on_disapprove_timeout: true
            resume_form:
              schema: {type: object, properties: {cents: {type: integer}}}
        - id: after_finance
          value:
            type: rawscript
            language: bun
            content: |
              export async function main(before: any, answer: any, names: any) {
                const cents = answer?.error ? 0 : Math.min(before.cents, answer?.cents ?? before.cents);
                if (cents > 0) return { ...before, cents, approved_by: [...before.approved_by, ...names] };
                return { ...before, cents, approved_by: [], outcome: answer.error?.name === "SuspendedTimedOut" ? "expired" : "rejected" };
              }
            input_transforms:
              before: {type: javascript, expr: results.leads}
              answer: {type: javascript, expr: resume}
              names: {type: javascript, expr: approvers}
      default:
      - id: no_finance
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(value: any) {
              return value;
            }
          input_transforms:
            value: {type: javascript, expr: results.leads}
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.finance.cents ? results.finance.open : []'}
      skip_failures: false
      modules:
      - id: so_far
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(request: any, replies: any) {
              function split(owed: number, payments: any[]) {
                const total = payments.reduce((sum, p) => sum + p.left, 0);
                const amount = Math.min(owed, total);
                const shares = payments.map((p, i) => ({ i, id: p.id, cents: Math.floor((amount * p.left) / total), rest: (amount * p.left) % total }));
                const odd = amount - shares.reduce((sum, s) => sum + s.cents, 0);
                for (const s of [...shares].sort((a, b) => b.rest - a.rest || a.i - b.i).slice(0, odd)) s.cents++;
                return shares;
              }
              let owed = request.cents;
              let shares = split(owed, request.open);
              const refunds = [];
              replies.forEach((reply, i) => {
                const { id, cents } = shares.shift();
                if (reply === "closed") shares = split(owed, request.open.slice(i + 1));
                else if (cents) { owed -= cents; refunds.push({ payment: id, cents }); }
              });
              return { owed, refunds, replies, next: shares[0]?.cents ?? 0 };
            }
          input_transforms:
            request: {type: javascript, expr: results.finance}
            replies: {type: javascript, expr: 'flow_input.iter.index ? results.attempt : []'}
      - id: attempt
        value:
          type: branchone
          branches:
          - expr: results.so_far.next > 0
            modules:
            - id: refund
              value:
                type: script
                path: f/support/refund
                input_transforms:
                  payment: {type: javascript, expr: flow_input.iter.value.id}
                  cents: {type: javascript, expr: results.so_far.next}
              continue_on_error: true
            - id: reply
              value:
                type: rawscript
                language: bun
                content: |
                  export async function main(replies: any, error: any) {
                    if (error && error.message !== "the card is closed") throw new Error(error.message);
                    return [...replies, error ? "closed" : "paid"];
                  }
                input_transforms:
                  replies: {type: javascript, expr: results.so_far.replies}
                  error: {type: javascript, expr: 'results.refund.error ?? null'}
          default:
          - id: no_share
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(value: any) {
                  return value;
                }
              input_transforms:
                value: {type: javascript, expr: '[...results.so_far.replies, ''none'']'}
  - id: paid
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(request: any, replies: any) {
          function split(owed: number, payments: any[]) {
            const total = payments.reduce((sum, p) => sum + p.left, 0);
            const amount = Math.min(owed, total);
            const shares = payments.map((p, i) => ({ i, id: p.id, cents: Math.floor((amount * p.left) / total), rest: (amount * p.left) % total }));
            const odd = amount - shares.reduce((sum, s) => sum + s.cents, 0);
            for (const s of [...shares].sort((a, b) => b.rest - a.rest || a.i - b.i).slice(0, odd)) s.cents++;
            return shares;
          }
          let owed = request.cents;
          let shares = split(owed, request.open);
          const refunds = [];
          replies.forEach((reply, i) => {
            const { id, cents } = shares.shift();
            if (reply === "closed") shares = split(owed, request.open.slice(i + 1));
            else if (cents) { owed -= cents; refunds.push({ payment: id, cents }); }
          });
          return { owed, refunds, replies, next: shares[0]?.cents ?? 0 };
        }
      input_transforms:
        request: {type: javascript, expr: results.finance}
        replies: {type: javascript, expr: 'results.each.at(-1) ?? []'}
  - id: credit
    value:
      type: script
      path: f/support/give_credit
      input_transforms:
        ticket: {type: javascript, expr: flow_input.ticket}
        cents: {type: javascript, expr: results.paid.owed}
    skip_if: {expr: results.paid.owed === 0}
  - id: tell
    value:
      type: script
      path: f/support/tell_customer
      input_transforms:
        ticket: {type: javascript, expr: flow_input.ticket}
        outcome: {type: javascript, expr: results.finance.outcome}
  - id: done
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(value: any) {
          return value;
        }
      input_transforms:
        value: {type: javascript, expr: '({outcome: results.finance.outcome, refunds: results.paid.refunds, credit: results.paid.owed, approved_by: results.finance.approved_by})'}
