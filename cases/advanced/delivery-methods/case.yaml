# A failure module that recovers rescues the run only from a step of the outermost flow, and not from one in a branch. A skip_if is
# evaluated again before a retry, when a failed step before it has no result any more.
id: advanced-delivery-methods
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/delivery_methods sends everything by courier. Orders now have a `method`, and it should follow that:

  - `courier`: as today.
  - `pickup`: hold the order at the store. The customer is told with a null `tracking`.
  - `locker`: find a locker for the order's postcode and book it; the customer gets its tracking number. If there is no locker, or
    booking it fails with "the locker is full", the order goes by courier, just like any courier order.

  If anything else fails, whatever the method, the run must end just as it does today when something fails.
artifact: {kind: flow, path: f/evals/delivery_methods}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - execute:
      - name: a locker
        args: {order: locker-town}
        http:
          - {path: /courier, responses: [{status: 200}]}
        expect: {order: locker-town, tracking: in-box-town}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/find_locker, args: {postcode: town}}
          - {path: f/ship/book_locker, args: {order: locker-town, locker: box-town}}
          - {path: f/ship/tell_customer}
      - name: a full locker, and a second try at the quote
        args: {order: locker-busy}
        http:
          - {path: /courier, responses: [{status: 503}, {status: 200}]}
        expect: {order: locker-busy, tracking: van-offer-locker-busy}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/find_locker}
          - {path: f/ship/book_locker}
          - {path: f/ship/quote_courier}
          - {path: f/ship/quote_courier}
          - {path: f/ship/book_courier}
          - {path: f/ship/tell_customer}
      - name: no locker, and the courier refuses
        args: {order: locker-island}
        http:
          - {path: /courier, responses: [{status: 200}]}
        expect: {recover: true, queued: locker-island, reason: no service there}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/find_locker}
          - {path: f/ship/quote_courier}
          - {path: f/ship/book_courier}
          - {path: f/ship/queue_for_staff}
      - name: a locker that is offline
        args: {order: locker-dark}
        http:
          - {path: /courier, responses: [{status: 200}]}
        expect: {recover: true, queued: locker-dark, reason: the locker is offline}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/find_locker}
          - {path: f/ship/book_locker}
          - {path: f/ship/queue_for_staff}
      - name: the search for a locker fails
        args: {order: locker-void}
        http:
          - {path: /courier, responses: [{status: 200}]}
        expect: {recover: true, queued: locker-void, reason: the locker map is down}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/find_locker}
          - {path: f/ship/queue_for_staff}
      - name: a pickup
        args: {order: pickup-town}
        http:
          - {path: /courier, responses: [{status: 200}]}
        expect: {order: pickup-town, tracking: null}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/hold_at_store}
          - {path: f/ship/tell_customer}
      - name: a store that is shut
        args: {order: pickup-shut}
        http:
          - {path: /courier, responses: [{status: 200}]}
        expect: {recover: true, queued: pickup-shut, reason: the store is shut}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/hold_at_store}
          - {path: f/ship/queue_for_staff}
      - name: the courier stays down
        args: {order: courier-town}
        http:
          - {path: /courier, responses: [{status: 503}]}
        expect: {recover: true, queued: courier-town, reason: the courier is down}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/quote_courier}
          - {path: f/ship/quote_courier}
          - {path: f/ship/queue_for_staff}
      - name: a courier, at the second try
        args: {order: courier-town}
        http:
          - {path: /courier, responses: [{status: 503}, {status: 200}]}
        expect: {order: courier-town, tracking: van-offer-courier-town}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/quote_courier}
          - {path: f/ship/quote_courier}
          - {path: f/ship/book_courier}
          - {path: f/ship/tell_customer}
      - name: a full locker, and the courier stays down
        args: {order: locker-busy}
        http:
          - {path: /courier, responses: [{status: 503}]}
        expect: {recover: true, queued: locker-busy, reason: the courier is down}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/find_locker}
          - {path: f/ship/book_locker}
          - {path: f/ship/quote_courier}
          - {path: f/ship/quote_courier}
          - {path: f/ship/queue_for_staff}
      - name: the customer cannot be told
        args: {order: pickup-mute}
        expect: {recover: true, queued: pickup-mute, reason: the customer cannot be reached}
        script_calls_of: [f/ship/quote_courier, f/ship/book_*, f/ship/find_locker, f/ship/hold_at_store, f/ship/tell_customer, f/ship/queue_for_staff]
        expect_script_calls:
          - {path: f/ship/hold_at_store, args: {order: pickup-mute}}
          - {path: f/ship/tell_customer, args: {tracking: null}}
          - {path: f/ship/queue_for_staff}
