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
  - id: shares
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(request: any) {
          function split(owed: number, payments: any[]) {
            const total = payments.reduce((sum, p) => sum + p.left, 0);
            const amount = Math.min(owed, total);
            const shares = payments.map((p, i) => ({ i, id: p.id, cents: Math.floor((amount * p.left) / total), rest: (amount * p.left) % total }));
            const odd = amount - shares.reduce((sum, s) => sum + s.cents, 0);
            for (const s of [...shares].sort((a, b) => b.rest - a.rest || a.i - b.i).slice(0, odd)) s.cents++;
            return shares;
          }
          return { owed: request.cents, todo: split(request.cents, request.open), refunds: [] };
        }
      input_transforms:
        request: {type: javascript, expr: results.finance}
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.finance.cents ? results.finance.open : []'}
      skip_failures: false
      modules:
      - id: refund
        value:
          type: script
          path: f/support/refund
          input_transforms:
            payment: {type: javascript, expr: flow_input.iter.value.id}
            cents: {type: javascript, expr: '(results.note ?? results.shares).todo[0].cents'}
        skip_if: {expr: '(results.note ?? results.shares).todo[0].cents === 0'}
        continue_on_error: true
      - id: note
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(state: any, reply: any, later: any) {
              function split(owed: number, payments: any[]) {
                const total = payments.reduce((sum, p) => sum + p.left, 0);
                const amount = Math.min(owed, total);
                const shares = payments.map((p, i) => ({ i, id: p.id, cents: Math.floor((amount * p.left) / total), rest: (amount * p.left) % total }));
                const odd = amount - shares.reduce((sum, s) => sum + s.cents, 0);
                for (const s of [...shares].sort((a, b) => b.rest - a.rest || a.i - b.i).slice(0, odd)) s.cents++;
                return shares;
              }
              const [{ id, cents }, ...todo] = state.todo;
              if (cents === 0) return { ...state, todo };
              if (!reply.error) return { owed: state.owed - cents, todo, refunds: [...state.refunds, { payment: id, cents, id: reply.id }] };
              if (reply.error.message === "the provider is down") return { ...state, down: true };
              if (reply.error.message !== "the card is closed") throw new Error(reply.error.message);
              return { ...state, todo: split(state.owed, later) };
            }
          input_transforms:
            state: {type: javascript, expr: '(results.note ?? results.shares)'}
            reply: {type: javascript, expr: 'results.refund ?? null'}
            later: {type: javascript, expr: results.finance.open.slice(flow_input.iter.index + 1)}
        stop_after_if: {expr: '!!result.down', skip_if_stopped: false}
  - id: paid
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(value: any) {
          return value;
        }
      input_transforms:
        value: {type: javascript, expr: 'results.each.at(-1) ?? results.shares'}
  - id: cancel_all
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.paid.down ? [...results.paid.refunds].reverse() : []'}
      skip_failures: true
      modules:
      - id: cancel
        value:
          type: script
          path: f/support/cancel_refund
          input_transforms:
            refund: {type: javascript, expr: flow_input.iter.value.id}
  - id: standing
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(paid: any, ends: any) {
          return paid.refunds.filter((_, i) => !paid.down || ends.at(-1 - i).error);
        }
      input_transforms:
        paid: {type: javascript, expr: results.paid}
        ends: {type: javascript, expr: results.cancel_all}
  - id: rest
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(standing: any, decision: any) {
          const refunds = standing.map(({ payment, cents }) => ({ payment, cents }));
          return { outcome: decision.outcome, refunds, credit: refunds.reduce((owed, r) => owed - r.cents, decision.cents), approved_by: decision.approved_by };
        }
      input_transforms:
        standing: {type: javascript, expr: results.standing}
        decision: {type: javascript, expr: results.finance}
  - id: end
    value:
      type: branchone
      branches:
      - expr: results.rest.credit > 5000 && results.finance.approved_by.length < 2
        modules:
        - id: ask_credit
          value:
            type: script
            path: f/support/ask_approvers
            input_transforms:
              ticket: {type: javascript, expr: flow_input.ticket}
              team: {type: javascript, expr: '''finance'''}
              cents: {type: javascript, expr: results.rest.credit}
          suspend:
            required_events: 1
            timeout: 86400
            continue_on_disapprove_timeout: true
            resume_form:
              schema: {type: object, properties: {cents: {type: integer}}}
        - id: after_credit
          value:
            type: rawscript
            language: bun
            content: |
              export async function main(rest: any, answer: any, names: any) {
                const credit = answer?.error ? 0 : Math.min(rest.credit, answer?.cents ?? rest.credit);
                if (credit > 0) return { ...rest, credit, approved_by: [...rest.approved_by, ...names] };
                if (rest.refunds.length) return { ...rest, credit };
                return { ...rest, credit, approved_by: [], outcome: answer.error?.name === "SuspendedTimedOut" ? "expired" : "rejected" };
              }
            input_transforms:
              rest: {type: javascript, expr: results.rest}
              answer: {type: javascript, expr: resume}
              names: {type: javascript, expr: approvers}
      default:
      - id: as_is
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(value: any) {
              return value;
            }
          input_transforms:
            value: {type: javascript, expr: results.rest}
  - id: credit
    value:
      type: script
      path: f/support/give_credit
      input_transforms:
        ticket: {type: javascript, expr: flow_input.ticket}
        cents: {type: javascript, expr: results.end.credit}
    skip_if: {expr: results.end.credit === 0}
  - id: tell
    value:
      type: script
      path: f/support/tell_customer
      input_transforms:
        ticket: {type: javascript, expr: flow_input.ticket}
        outcome: {type: javascript, expr: results.end.outcome}
  - id: done
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(value: any) {
          return value;
        }
      input_transforms:
        value: {type: javascript, expr: results.end}
