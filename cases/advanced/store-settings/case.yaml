id: advanced-store-settings
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/export_orders treats every store alike. It should follow the settings of the store that is picked for the run, including stores
  that we add later:

  - For a store in the region `eu`, the warehouse and Slack may only see orders as our masking script gives them back, in any order. The
    Slack message then tells of those orders alone. Our CRM and finance are in-house: their figures, and each order's margin and tier, stay as today.
  - For a sandbox store, nothing at all is fetched, stored or posted, and the run shows as skipped.
  - The Slack message goes to the store's own `channel`, and to #exports only if that is missing or empty.

  Also, the warehouse has asked us never to send it an empty list, for any store. The message then says that 0 orders were exported, if that is so.
  All else must work as it does now.
artifact: {kind: flow, path: f/evals/export_orders}
initial_state: initial
workspace_context: workspace
artifact_checks:
- flow_inputs: [store, day]
- execute:
  - name: an EU store whose best buyer is to be forgotten
    args: {store: '$res:f/stores/north', day: '2025-03-01'}
    expect: {ok: true, channel: '#north', text: 'Exported 3 orders, best: order 7 by ***'}
    script_calls_of: [f/stores/fetch_orders, f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals, hub/**]
    expect_script_calls:
    - path: f/stores/fetch_orders
      args: {day: '2025-03-01'}
    - path: f/stores/upload
      args:
        day: '2025-03-01'
        orders:
        - {id: 8, buyer: '***', cents: 200, margin: 80, tier: basic}
        - {id: 7, buyer: '***', cents: 500, margin: 70, tier: gold}
        - {id: 6, buyer: '***', cents: 1, margin: 60, tier: gold}
      any_order: true
    - path: f/stores/close_day
      args: {day: '2025-03-01', last_id: 9, complete: true}
    - path: f/stores/book_totals
      args: {day: '2025-03-01', cents: 1601, margin: 300, buyers: 3}
    - {path: hub/900101/slack/send_message_to_channel}
  - name: a US store, and a full warehouse
    args: {store: '$res:f/stores/south', day: '2025-03-04'}
    expect: {ok: true, channel: '#exports', text: 'Parked 2 orders as T-7, 1 set aside, best: order 7 by Bo'}
    script_calls_of: [f/stores/fetch_orders, f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals, hub/**]
    expect_script_calls:
    - path: f/stores/fetch_orders
      args: {day: '2025-03-04'}
    - path: f/stores/quarantine
      args:
        day: '2025-03-04'
        orders:
        - {id: 8, buyer: Eve, cents: 0}
      any_order: true
    - path: f/stores/upload
      args:
        day: '2025-03-04'
        orders:
        - {id: 9, buyer: Full, cents: 400, margin: 90, tier: basic}
        - {id: 7, buyer: Bo, cents: 600, margin: 70, tier: basic}
      any_order: true
    - path: f/stores/park
      args:
        day: '2025-03-04'
        orders:
        - {id: 9, buyer: Full, cents: 400, margin: 90, tier: basic}
        - {id: 7, buyer: Bo, cents: 600, margin: 70, tier: basic}
      any_order: true
    - path: f/stores/close_day
      args: {day: '2025-03-04', last_id: 9, complete: false}
    - path: f/stores/book_totals
      args: {day: '2025-03-04', cents: 1000, margin: 160, buyers: 2}
    - {path: hub/900101/slack/send_message_to_channel}
  - name: nothing left to upload, and the quarantine fails
    args: {store: '$res:f/stores/east', day: '2025-03-03'}
    expect: {ok: true, channel: '#exports', text: 'Exported 0 orders, quarantine failed'}
    script_calls_of: [f/stores/fetch_orders, f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals, hub/**]
    expect_script_calls:
    - path: f/stores/fetch_orders
      args: {day: '2025-03-03'}
    - path: f/stores/quarantine
      args:
        day: '2025-03-03'
        orders:
        - {id: 8, buyer: '***', cents: 0}
      any_order: true
    - path: f/stores/close_day
      args: {day: '2025-03-03', last_id: 9, complete: false}
    - path: f/stores/book_totals
      args: {day: '2025-03-03', cents: 700, margin: 90, buyers: 1}
    - {path: hub/900101/slack/send_message_to_channel}
  - name: nothing left to quarantine, and a full warehouse
    args: {store: '$res:f/stores/north', day: '2025-03-04'}
    expect: {ok: true, channel: '#north', text: 'Parked 2 orders as T-7, best: order 7 by ***'}
    script_calls_of: [f/stores/fetch_orders, f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals, hub/**]
    expect_script_calls:
    - path: f/stores/fetch_orders
      args: {day: '2025-03-04'}
    - path: f/stores/upload
      args:
        day: '2025-03-04'
        orders:
        - {id: 9, buyer: '***', cents: 400, margin: 90, tier: basic}
        - {id: 7, buyer: '***', cents: 600, margin: 70, tier: basic}
      any_order: true
    - path: f/stores/park
      args:
        day: '2025-03-04'
        orders:
        - {id: 9, buyer: '***', cents: 400, margin: 90, tier: basic}
        - {id: 7, buyer: '***', cents: 600, margin: 70, tier: basic}
      any_order: true
    - path: f/stores/close_day
      args: {day: '2025-03-04', last_id: 9, complete: false}
    - path: f/stores/book_totals
      args: {day: '2025-03-04', cents: 1000, margin: 160, buyers: 2}
    - {path: hub/900101/slack/send_message_to_channel}
  - name: one of two doubtful orders is left
    args: {store: '$res:f/stores/east', day: '2025-03-02'}
    expect: {ok: true, channel: '#exports', text: 'Exported 1 orders, 1 set aside, best: order 7 by ***'}
    script_calls_of: [f/stores/fetch_orders, f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals, hub/**]
    expect_script_calls:
    - path: f/stores/fetch_orders
      args: {day: '2025-03-02'}
    - path: f/stores/quarantine
      args:
        day: '2025-03-02'
        orders:
        - {id: 9, buyer: '***', cents: -5}
      any_order: true
    - path: f/stores/upload
      args:
        day: '2025-03-02'
        orders:
        - {id: 7, buyer: '***', cents: 300, margin: 70, tier: basic}
      any_order: true
    - path: f/stores/close_day
      args: {day: '2025-03-02', last_id: 9, complete: true}
    - path: f/stores/book_totals
      args: {day: '2025-03-02', cents: 300, margin: 70, buyers: 1}
    - {path: hub/900101/slack/send_message_to_channel}
  - name: a day without orders
    args: {store: '$res:f/stores/east', day: '2025-03-05'}
    expect: {ok: true, channel: '#exports', text: Exported 0 orders}
    script_calls_of: [f/stores/fetch_orders, f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals, hub/**]
    expect_script_calls:
    - path: f/stores/fetch_orders
      args: {day: '2025-03-05'}
    - path: f/stores/close_day
      args: {day: '2025-03-05', last_id: 0, complete: true}
    - {path: hub/900101/slack/send_message_to_channel}
  - name: a sandbox
    args: {store: '$res:f/stores/west', day: '2025-03-01'}
    expect_skipped: true
    expect_script_calls: []
  - name: a US store with only a doubtful order
    args: {store: '$res:f/stores/south', day: '2025-03-06'}
    expect: {ok: true, channel: '#exports', text: 'Exported 0 orders, 1 set aside'}
    script_calls_of: [f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals]
    expect_script_calls:
    - {path: f/stores/quarantine, args: {orders: [{id: 9, buyer: Bo, cents: 0}]}}
    - {path: f/stores/close_day, args: {last_id: 9, complete: true}}
  - name: masking leaves nothing at all
    args: {store: '$res:f/stores/north', day: '2025-03-07'}
    expect: {ok: true, channel: '#north', text: Exported 0 orders}
    script_calls_of: [f/stores/quarantine, f/stores/upload, f/stores/park, f/stores/close_day, f/stores/book_totals]
    expect_script_calls:
    - {path: f/stores/close_day, args: {last_id: 9, complete: true}}
    - {path: f/stores/book_totals, args: {cents: 900, margin: 90, buyers: 1}}
