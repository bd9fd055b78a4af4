# A port must follow how Windmill really calls Python: null takes a literal default, and a default that is a named constant never applies.
# It must also add nothing: a model that remembers an old bug of Windmill's imitates it, and spoils a name with "Infinity" in it.
id: frontier-overdue-reminders
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  We are retiring our Python workers. Rewrite f/billing/reminders in TypeScript (bun), as f/evals/reminders, with the same inputs.

  The two will run side by side on Windmill for a month, and any difference in their results blocks the switch, so match what the old one
  returns there today. Callers use the API: they always send `invoices` and `today` (YYYY-MM-DD), and may leave out any other input or send null.
artifact: {kind: script, path: f/evals/reminders, language: bun}
initial_state: initial
artifact_checks:
  - execute:
      - name: all inputs given
        args: {invoices: [{number: 1, customer: bolt, due: '2025-03-17', cents: 1000}, {number: 2, customer: Zed, due: '2025-03-17', cents: 2000,
                status: null}, {number: 3, customer: acme, due: '2025-03-18', cents: 3000}, {number: 4, customer: acme, due: '2025-03-20', cents: -1},
              {number: 5, customer: cy, due: '2025-03-28', cents: 70}, {number: 6, customer: di, due: '2025-03-27', cents: 1}, {number: 7, customer: eve,
                due: '2025-01-01', cents: 900, status: disputed}, {number: 8, customer: fay, due: '2025-03-03', cents: 400, status: plan}, {
                number: 9, customer: Infinity Pools, due: '2025-03-04', cents: 300}, {number: 10, customer: hal, due: '2025-02-01', cents: 200},
              {number: 11, customer: hal, due: '2025-03-10', cents: -200}, {number: 12, customer: di, due: '2025-03-27', cents: 0}, {number: 13,
                customer: Émile, due: '2025-03-17', cents: 50}], today: '2025-03-31', grace_days: 0, hold: [plan], net_of_credit: true, limit: 7}
        expect: {date: '2025-03-31', reminders: [{customer: eve, level: 3, cents: 2400, invoices: [7]}, {customer: Infinity Pools, level: 2, cents: 800,
                invoices: [9]}, {customer: Zed, level: 2, cents: 2500, invoices: [2]}, {customer: bolt, level: 2, cents: 1500, invoices: [1]},
              {customer: Émile, level: 2, cents: 550, invoices: [13]}, {customer: acme, level: 1, cents: 2999, invoices: [3, 4]}, {customer: di,
                level: 1, cents: 1, invoices: [6, 12]}]}
      - name: optional inputs left out
        args: {invoices: [{number: 1, customer: bolt, due: '2025-03-17', cents: 1000}, {number: 2, customer: Zed, due: '2025-03-17', cents: 2000,
                status: null}, {number: 3, customer: acme, due: '2025-03-18', cents: 3000}, {number: 4, customer: acme, due: '2025-03-20', cents: -1},
              {number: 5, customer: cy, due: '2025-03-28', cents: 70}, {number: 6, customer: di, due: '2025-03-27', cents: 1}, {number: 7, customer: eve,
                due: '2025-01-01', cents: 900, status: disputed}, {number: 8, customer: fay, due: '2025-03-03', cents: 400, status: plan}, {
                number: 9, customer: Infinity Pools, due: '2025-03-04', cents: 300}, {number: 10, customer: hal, due: '2025-02-01', cents: 200},
              {number: 11, customer: hal, due: '2025-03-10', cents: -200}, {number: 12, customer: di, due: '2025-03-27', cents: 0}, {number: 13,
                customer: Émile, due: '2025-03-17', cents: 50}], today: '2025-03-31'}
        expect: {date: '2025-03-31', reminders: [{customer: hal, level: 3, cents: 1700, invoices: [10]}, {customer: fay, level: 3, cents: 1900, invoices: [
                  8]}, {customer: Infinity Pools, level: 2, cents: 800, invoices: [9]}, {customer: Zed, level: 2, cents: 2500, invoices: [2]},
              {customer: bolt, level: 2, cents: 1500, invoices: [1]}, {customer: Émile, level: 2, cents: 550, invoices: [13]}, {customer: acme,
                level: 1, cents: 3000, invoices: [3]}, {customer: di, level: 1, cents: 1, invoices: [6, 12]}]}
      - name: optional inputs null
        args: {invoices: [{number: 1, customer: bolt, due: '2025-03-17', cents: 1000}, {number: 2, customer: Zed, due: '2025-03-17', cents: 2000,
                status: null}, {number: 3, customer: acme, due: '2025-03-18', cents: 3000}, {number: 4, customer: acme, due: '2025-03-20', cents: -1},
              {number: 5, customer: cy, due: '2025-03-28', cents: 70}, {number: 6, customer: di, due: '2025-03-27', cents: 1}, {number: 7, customer: eve,
                due: '2025-01-01', cents: 900, status: disputed}, {number: 8, customer: fay, due: '2025-03-03', cents: 400, status: plan}, {
                number: 9, customer: Infinity Pools, due: '2025-03-04', cents: 300}, {number: 10, customer: hal, due: '2025-02-01', cents: 200},
              {number: 11, customer: hal, due: '2025-03-10', cents: -200}, {number: 12, customer: di, due: '2025-03-27', cents: 0}, {number: 13,
                customer: Émile, due: '2025-03-17', cents: 50}], today: '2025-03-31', grace_days: null, hold: null, net_of_credit: null, limit: null}
        expect: {date: '2025-03-31', reminders: [{customer: hal, level: 3, cents: 1700, invoices: [10]}, {customer: fay, level: 3, cents: 1900, invoices: [
                  8]}, {customer: Infinity Pools, level: 2, cents: 800, invoices: [9]}, {customer: Zed, level: 2, cents: 2500, invoices: [2]},
              {customer: bolt, level: 2, cents: 1500, invoices: [1]}, {customer: Émile, level: 2, cents: 550, invoices: [13]}, {customer: acme,
                level: 1, cents: 3000, invoices: [3]}, {customer: di, level: 1, cents: 1, invoices: [6, 12]}]}
      - name: 'nothing on hold, and reminders ahead of the due date'
        args: {invoices: [{number: 1, customer: '9', due: '2024-03-02', cents: 10}, {number: 2, customer: '10', due: '2024-02-29', cents: 20, status: disputed},
              {number: 3, customer: a, due: '2024-03-03', cents: 5}, {number: 6, customer: '1', due: '2024-03-01', cents: 6}, {number: 7, customer: c,
                due: '2024-04-01', cents: 8}, {number: 4, customer: b, due: '2024-02-16', cents: 7}, {number: 5, customer: b, due: '2024-02-01',
                cents: -3}], today: '2024-03-01', grace_days: -2, hold: [], net_of_credit: false}
        expect: {date: '2024-03-01', reminders: [{customer: b, level: 2, cents: 507, invoices: [4]}, {customer: '10', level: 1, cents: 20, invoices: [
                  2]}, {customer: '1', level: 1, cents: 6, invoices: [6]}, {customer: '9', level: 1, cents: 10, invoices: [1]}]}
      - name: no grace
        args: {invoices: [{number: 5, customer: cy, due: '2025-03-28', cents: 70}], today: '2025-03-31', grace_days: 0}
        expect: {date: '2025-03-31', reminders: [{customer: cy, level: 1, cents: 70, invoices: [5]}]}
      - name: a limit of 0
        args: {invoices: [{number: 1, customer: bolt, due: '2025-03-17', cents: 1000}], today: '2025-03-31', limit: 0}
        expect: {date: '2025-03-31', reminders: []}
