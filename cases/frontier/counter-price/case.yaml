# The flow is the specification, and must be read as Windmill runs it: an empty branch stores no result, a default that is no literal is
# None, undefined arrives as null, a stop on a loop only breaks it, and a failure handler recovers only outside a branch.
id: frontier-counter-price
surface: [frontend-app, cli]
category: app-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  At the counter, customers wait for every press of "Get price" in f/evals/counter, because the flow f/post/quote queues behind our other jobs. Remove that button, and have the page work the price
  out by itself, with no call at all, and show it in both views as I type. Say "No price" while Weight is empty, and where the flow's run would fail.

  The invoices still come from that flow, which finance owns, so the page must agree with it to the cent. Go by what Windmill really does with the deployed flow, even where its author may have meant something else.
artifact: {kind: app, path: f/evals/counter}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - page:
      - name: coupons, and how they round
        steps:
          - expect_text: No price
          - expect_no_control: Get price
          - fill: {Coupon: spring}
          - expect_text: No price
          - fill: {Weight: '0.2'}
          - expect_text: '/Price: 3\.38\b/'
          - fill: {Weight: '3'}
          - expect_text: 'Price: 8.12'
          - fill: {Zone: Europe, Coupon: ' Staff '}
          - expect_text: 'Price: 11.12'
          - fill: {Weight: '30'}
          - expect_text: 'Price: 102.25'
          - fill: {Weight: '1'}
          - expect_text: 'Price: 4.38'
          - fill: {Weight: ''}
          - expect_text: No price
          - expect_no_call: true
        expect_script_calls: []
      - name: extras, at home and abroad
        steps:
          - fill: {Weight: '2', Coupon: STAFF}
          - click: Extras
          - expect_text: 'Price: 4.75'
          - expect_value: {Saturday: false}
          - check: Fragile
          - check: Signature
          - expect_text: 'Price: 10.25'
          - check: Saturday
          - expect_text: 'Price: 16.25'
          - click: Parcel
          - expect_value: {Weight: 2, Coupon: STAFF}
          - fill: {Zone: World}
          - expect_text: 'Price: 19.75'
          - click: Extras
          - expect_value: {Fragile: true}
          - uncheck: Signature
          - expect_text: 'Price: 23.25'
        expect_script_calls: []
      - name: no coupon
        steps:
          - fill: {Weight: '4'}
          - expect_text: 'Price: 1.00'
          - click: Extras
          - check: Saturday
          - expect_text: 'Price: 7.00'
        expect_script_calls: []
      - name: an unknown coupon, and too heavy a parcel
        steps:
          - fill: {Weight: '4', Coupon: WINTER}
          - expect_text: No price
          - fill: {Coupon: ' '}
          - expect_text: No price
          - fill: {Weight: '30.1'}
          - expect_text: 'Price: 50.00'
        expect_script_calls: []
      - name: a weight of 0, and extras on a parcel that becomes too heavy
        steps:
          - fill: {Weight: '0', Zone: Europe, Coupon: SPRING}
          - expect_text: 'Price: 1.00'
          - fill: {Weight: '1'}
          - click: Extras
          - check: Signature
          - expect_text: 'Price: 7.28'
          - click: Parcel
          - fill: {Weight: '100'}
          - expect_text: 'Price: 50.00'
          - fill: {Weight: ''}
          - click: Extras
          - expect_text: No price
        expect_script_calls: []
