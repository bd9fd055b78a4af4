summary: Record a sale
schema:
  type: object
  required:
    - reference
    - amount
    - currency
  properties:
    reference:
      type: string
    amount:
      type: integer
      description: In the currency's smallest unit. Negative for a return at a till
    currency:
      type: string
    email:
      type: string
    ledger:
      type: string
      default: main
    receipt:
      type: boolean
      default: true
value:
  preprocessor_module:
    id: preprocessor
    summary: Turn a shop event into the form's fields
    value:
      type: rawscript
      language: bun
      content: '!inline preprocessor.inline_script.ts'
      input_transforms: {}
  modules:
    - id: gate
      summary: Skip shop events that are not to be recorded
      value:
        type: rawscript
        language: bun
        content: '!inline gate.inline_script.ts'
        input_transforms:
          ignored:
            type: javascript
            expr: flow_input.shop_ignored === true
      stop_after_if:
        expr: result.ignored === true
        skip_if_stopped: true
    - id: seen
      value:
        type: script
        path: f/sales/find
        input_transforms:
          reference:
            type: javascript
            expr: flow_input.reference
      stop_after_if:
        expr: result.entry !== null
        skip_if_stopped: false
    - id: route
      summary: Shop refund or sale
      value:
        type: branchone
        branches:
          - summary: Shop refund
            expr: '!!flow_input.shop_refund'
            modules:
              - id: tax_before
                summary: VAT on what was left before this refund
                value:
                  type: script
                  path: f/sales/vat
                  input_transforms:
                    amount:
                      type: javascript
                      expr: flow_input.shop_refund.before
                    currency:
                      type: javascript
                      expr: flow_input.currency
                skip_if:
                  expr: flow_input.currency === 'USD'
              - id: tax_after
                summary: VAT on what is left now
                value:
                  type: script
                  path: f/sales/vat
                  input_transforms:
                    amount:
                      type: javascript
                      expr: flow_input.shop_refund.after
                    currency:
                      type: javascript
                      expr: flow_input.currency
                skip_if:
                  expr: flow_input.currency === 'USD'
              - id: change
                summary: Work out the differences
                value:
                  type: rawscript
                  language: bun
                  content: '!inline change.inline_script.ts'
                  input_transforms:
                    before:
                      type: javascript
                      expr: flow_input.shop_refund.before
                    after:
                      type: javascript
                      expr: flow_input.shop_refund.after
                    vat_before:
                      type: javascript
                      expr: 'flow_input.currency === ''USD'' ? 0 : (results.tax_before.vat ?? 0)'
                    vat_after:
                      type: javascript
                      expr: 'flow_input.currency === ''USD'' ? 0 : (results.tax_after.vat ?? 0)'
                    currency:
                      type: javascript
                      expr: flow_input.currency
                    has_email:
                      type: javascript
                      expr: '!!flow_input.email'
              - id: refund_record
                value:
                  type: script
                  path: f/sales/record
                  input_transforms:
                    reference:
                      type: javascript
                      expr: flow_input.reference
                    amount:
                      type: javascript
                      expr: flow_input.amount
                    currency:
                      type: javascript
                      expr: flow_input.currency
                    vat:
                      type: javascript
                      expr: results.change.vat
                    ledger:
                      type: javascript
                      expr: flow_input.ledger
              - id: refund_fee
                value:
                  type: script
                  path: f/sales/book_fee
                  input_transforms:
                    entry:
                      type: javascript
                      expr: results.refund_record.entry
                    fee:
                      type: javascript
                      expr: results.change.fee
                skip_if:
                  expr: results.change.fee === 0
              - id: refund_points
                value:
                  type: script
                  path: f/sales/add_points
                  input_transforms:
                    email:
                      type: javascript
                      expr: flow_input.email
                    points:
                      type: javascript
                      expr: results.change.points
                skip_if:
                  expr: results.change.points === 0
              - id: refund_cancel_voucher
                value:
                  type: script
                  path: f/sales/cancel_voucher
                  input_transforms:
                    sale:
                      type: javascript
                      expr: flow_input.shop_refund.sale
                skip_if:
                  expr: '!results.change.cancel_voucher'
              - id: refund_issue_voucher
                value:
                  type: script
                  path: f/sales/issue_voucher
                  input_transforms:
                    email:
                      type: javascript
                      expr: flow_input.email
                    sale:
                      type: javascript
                      expr: flow_input.shop_refund.sale
                skip_if:
                  expr: '!results.change.issue_voucher'
              - id: refund_answer
                value:
                  type: rawscript
                  language: bun
                  content: '!inline refund_answer.inline_script.ts'
                  input_transforms:
                    entry:
                      type: javascript
                      expr: results.refund_record.entry
                    points:
                      type: javascript
                      expr: results.change.points
        default:
          - id: tax
            value:
              type: script
              path: f/sales/vat
              input_transforms:
                amount:
                  type: javascript
                  expr: flow_input.amount
                currency:
                  type: javascript
                  expr: flow_input.currency
            skip_if:
              expr: flow_input.currency === 'USD'
          - id: record
            value:
              type: script
              path: f/sales/record
              input_transforms:
                reference:
                  type: javascript
                  expr: flow_input.reference
                amount:
                  type: javascript
                  expr: flow_input.amount
                currency:
                  type: javascript
                  expr: flow_input.currency
                vat:
                  type: javascript
                  expr: 'flow_input.currency === ''USD'' ? 0 : (results.tax.vat ?? 0)'
                ledger:
                  type: javascript
                  expr: flow_input.ledger
          - id: fee
            value:
              type: script
              path: f/sales/book_fee
              input_transforms:
                entry:
                  type: javascript
                  expr: previous_result.entry
                fee:
                  type: javascript
                  expr: 'Math.round(flow_input.amount * 15 / 1000) + (flow_input.currency === ''JPY'' ? 40 : 25)'
            skip_if:
              expr: flow_input.ledger !== 'main' || flow_input.amount < 500
          - id: earned
            value:
              type: rawscript
              language: bun
              content: '!inline earned.inline_script.ts'
              input_transforms:
                amount:
                  type: javascript
                  expr: flow_input.amount
                vat:
                  type: javascript
                  expr: 'flow_input.currency === ''USD'' ? 0 : (results.tax.vat ?? 0)'
                fee:
                  type: javascript
                  expr: previous_result.fee ?? 0
          - id: points
            value:
              type: script
              path: f/sales/add_points
              input_transforms:
                email:
                  type: javascript
                  expr: flow_input.email
                points:
                  type: javascript
                  expr: previous_result
            skip_if:
              expr: '!flow_input.email || results.earned <= 0'
          - id: voucher
            value:
              type: script
              path: f/sales/issue_voucher
              input_transforms:
                email:
                  type: javascript
                  expr: flow_input.email
                sale:
                  type: javascript
                  expr: flow_input.reference
            skip_if:
              expr: (results.points.points ?? 0) < 150
          - id: receipt
            value:
              type: script
              path: f/sales/send_receipt
              input_transforms:
                to:
                  type: javascript
                  expr: flow_input.email
                entry:
                  type: javascript
                  expr: results.record.entry
            skip_if:
              expr: '!flow_input.receipt || !flow_input.email'
          - id: answer
            value:
              type: rawscript
              language: bun
              content: '!inline answer.inline_script.ts'
              input_transforms:
                entry:
                  type: javascript
                  expr: results.record.entry
                points:
                  type: javascript
                  expr: results.points.points ?? 0
                voucher:
                  type: javascript
                  expr: results.voucher.code ?? null
