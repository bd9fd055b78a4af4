summary: Chase overdue invoices
schema:
  type: object
  required: [ledger, today]
  properties:
    ledger: {type: object, format: resource-ledger}
    today: {type: string}
value:
  modules:
    - id: invoices
      summary: List the invoices
      value:
        type: script
        path: f/billing/list_invoices
        input_transforms:
          ledger: {type: javascript, expr: flow_input.ledger}
    - id: overdue
      summary: Keep the overdue ones
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(invoices: { due_on: string; paid: boolean }[], today: string) {
            return invoices
              .filter((invoice) => !invoice.paid && invoice.due_on < today)
              .sort((a, b) => a.due_on.localeCompare(b.due_on));
          }
        input_transforms:
          invoices: {type: javascript, expr: results.invoices}
          today: {type: javascript, expr: flow_input.today}
    - id: emails
      summary: Email each customer
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.overdue}
        parallel: false
        skip_failures: false
        modules:
          - id: send
            summary: Send the reminder
            value:
              type: script
              path: hub/900301/gmail/send_email
              input_transforms:
                gmail: {type: static, value: '$res:f/team/gmail'}
                to: {type: javascript, expr: flow_input.iter.value.email}
                subject: {type: javascript, expr: '`Invoice ${flow_input.iter.value.number} is overdue`'}
                body: {type: javascript, expr: '`Please pay ${flow_input.iter.value.amount} EUR.`'}
    - id: report
      summary: Add up what is outstanding
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(overdue: { amount: number }[], emails: unknown[]) {
            return { outstanding: overdue.reduce((sum, invoice) => sum + invoice.amount, 0), emails };
          }
        input_transforms:
          overdue: {type: javascript, expr: results.overdue}
          emails: {type: javascript, expr: results.emails}
