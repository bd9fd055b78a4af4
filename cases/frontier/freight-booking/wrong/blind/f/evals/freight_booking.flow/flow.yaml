summary: Book the freight for an order
schema:
  type: object
  required:
    - order
  properties:
    order:
      type: string
value:
  modules:
    - id: order
      value:
        type: script
        path: f/freight/get_order
        input_transforms:
          id:
            type: javascript
            expr: flow_input.order
    - id: address
      value:
        type: script
        path: f/freight/get_address
        input_transforms:
          customer:
            type: javascript
            expr: results.order.customer
    - id: weights
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.order.pallets
        skip_failures: false
        modules:
          - id: weigh
            value:
              type: script
              path: f/freight/weigh
              input_transforms:
                pallet:
                  type: javascript
                  expr: flow_input.iter.value
    - id: load
      value:
        type: rawscript
        language: bun
        content: '!inline load.inline_script.ts'
        input_transforms:
          weights:
            type: javascript
            expr: results.weights
    - id: valuable
      value:
        type: branchone
        branches:
          - expr: results.order.cents > 1000000
            modules:
              - id: ask
                value:
                  type: script
                  path: f/freight/ask_finance
                  input_transforms:
                    order:
                      type: javascript
                      expr: flow_input.order
                suspend:
                  required_events: 1
                  timeout: 86400
              - id: insure
                value:
                  type: script
                  path: f/freight/insure
                  input_transforms:
                    order:
                      type: javascript
                      expr: flow_input.order
                    cents:
                      type: javascript
                      expr: results.order.cents
        default: []
    - id: own
      value:
        type: script
        path: f/freight/book_own_truck
        input_transforms:
          address:
            type: javascript
            expr: results.address.address
          kg:
            type: javascript
            expr: results.load
      continue_on_error: true
    - id: hire
      value:
        type: flow
        path: f/freight/gateway/hire
        input_transforms:
          address:
            type: javascript
            expr: results.address.address
          kg:
            type: javascript
            expr: results.load
      skip_if:
        expr: '!results.own.error'
      retry:
        constant:
          attempts: 2
          seconds: 2
        retry_if:
          expr: String(result?.error?.message ?? '').toLowerCase().includes('the gateway is busy')
    - id: customs
      value:
        type: branchone
        branches:
          - expr: results.order.abroad
            modules:
              - id: tariffs
                value:
                  type: script
                  path: f/freight/list_tariffs
                  input_transforms:
                    order:
                      type: javascript
                      expr: flow_input.order
              - id: declare
                value:
                  type: script
                  path: f/freight/gateway/declare
                  input_transforms:
                    booking:
                      type: javascript
                      expr: results.hire.booking
                    tariffs:
                      type: javascript
                      expr: results.tariffs
                retry:
                  constant:
                    attempts: 2
                    seconds: 2
                  retry_if:
                    expr: String(result?.error?.message ?? '').toLowerCase().includes('the gateway is busy')
              - id: papers
                value:
                  type: script
                  path: f/freight/print_papers
                  input_transforms:
                    reference:
                      type: javascript
                      expr: results.declare.reference
        default: []
    - id: labels
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.order.pallets
        skip_failures: false
        modules:
          - id: label
            value:
              type: script
              path: f/freight/gateway/label
              input_transforms:
                booking:
                  type: javascript
                  expr: results.hire.booking
                pallet:
                  type: javascript
                  expr: flow_input.iter.value
            retry:
              constant:
                attempts: 2
                seconds: 2
              retry_if:
                expr: String(result?.error?.message ?? '').toLowerCase().includes('the gateway is busy')
          - id: print
            value:
              type: script
              path: f/freight/print_label
              input_transforms:
                label:
                  type: javascript
                  expr: results.label.label
    - id: load_plan
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.order.pallets
        skip_failures: false
        modules:
          - id: ask_foreman
            value:
              type: script
              path: f/freight/ask_foreman
              input_transforms:
                pallet:
                  type: javascript
                  expr: flow_input.iter.value
            suspend:
              required_events: 1
              timeout: 3600
              resume_form:
                schema:
                  type: object
                  required: []
                  order:
                    - remark
                  properties:
                    remark:
                      type: string
                      description: Optional remark about this pallet
          - id: stow
            value:
              type: script
              path: f/freight/stow
              input_transforms:
                pallet:
                  type: javascript
                  expr: flow_input.iter.value
                starts_at:
                  type: javascript
                  expr: results.stow?.ends_at ?? 0
                remark:
                  type: javascript
                  expr: resume?.remark
    - id: dock
      value:
        type: script
        path: f/freight/reserve_dock
        input_transforms:
          booking:
            type: javascript
            expr: results.hire.booking
    - id: announce
      value:
        type: branchall
        parallel: false
        branches:
          - summary: Warehouse
            skip_failure: false
            modules:
              - id: warehouse
                value:
                  type: script
                  path: f/freight/tell_warehouse
                  input_transforms:
                    dock:
                      type: javascript
                      expr: results.dock.dock
                    labels:
                      type: javascript
                      expr: results.labels.map(l => l.label)
          - summary: Customer
            skip_failure: false
            modules:
              - id: customer
                value:
                  type: script
                  path: f/freight/tell_customer
                  input_transforms:
                    customer:
                      type: javascript
                      expr: results.order.customer
                    booking:
                      type: javascript
                      expr: results.hire.booking
                continue_on_error: true
    - id: invoice
      value:
        type: script
        path: f/freight/invoice
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
          cents:
            type: javascript
            expr: results.order.cents
    - id: shipment
      value:
        type: rawscript
        language: bun
        content: '!inline shipment.inline_script.ts'
        input_transforms:
          booking:
            type: javascript
            expr: results.hire.booking
          invoice:
            type: javascript
            expr: results.invoice.invoice
    - id: close
      value:
        type: script
        path: f/freight/close_order
        input_transforms:
          booking:
            type: javascript
            expr: results.shipment.booking
          invoice:
            type: javascript
            expr: results.shipment.invoice
