# A page may not pass a resource, and the error that it catches holds a Python traceback without the reason. So the job must be started
# and asked about some other way, and the obvious helper, getResultMaybe, is not exported by the TypeScript client.
id: frontier-tenant-release
surface: [frontend-app, cli]
category: app-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  f/evals/releases lists our tenants. Let me release to them from there, with the flow f/release/deploy. Tenants are added all the time.

  Give each row a button Open, for a view of that tenant with a field Version and buttons Release and Back. A release takes minutes, and I may go Back and start others meanwhile. The tenant's view and its row say
  Releasing, and then "Released 1.4.0", or "Failed: " and the reason that the flow gave, as in "Failed: the disk is full". Account managers use this, so show nothing more technical than that. Release is disabled while that tenant is releasing.
artifact: {kind: app, path: f/evals/releases}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - page:
      - name: releases to one tenant, twice
        http: &servers
          - {method: POST, path: /birch/install/2.0.0, status: 507, json: {reason: 'the "main" disk is full: 99%'}}
          - {method: POST, path: /*/install/*, json: {}}
        steps:
          - click: {name: Open, in: Birch}
          - expect_text: Birch
          - expect_no_text: [Acme, Releasing, Released, Failed]
          - fill: {Version: 1.4.0}
          - click: Release
          - wait: 30
          - expect_text: Released 1.4.0
          - fill: {Version: 1.5.0}
          - expect_text: Released 1.4.0
          - click: Release
          - wait: 30
          - click: Back
          - expect_text: {text: Released 1.5.0, in: Birch}
          - expect_no_text: {text: Released, in: Acme}
        expect_calls:
          - {path: /birch/install/1.4.0, headers: {authorization: birch-key}}
          - {path: /birch/install/1.5.0}
      - name: a server refuses, and then takes another version
        http: *servers
        steps:
          - click: {name: Open, in: Birch}
          - fill: {Version: 2.0.0}
          - click: Release
          - wait: 30
          - expect_text: &reason 'Failed: the "main" disk is full: 99%'
          - expect_no_text: '/RuntimeError|line \d|step_id|Released/'
          - click: Back
          - click: {name: Open, in: Acme}
          - expect_no_text: Failed
          - fill: {Version: 2.0.0}
          - click: Release
          - wait: 30
          - click: Back
          - expect_text: {text: Released 2.0.0, in: Acme}
          - expect_text: {text: *reason, in: Birch}
          - click: {name: Open, in: Birch}
          - fill: {Version: 2.0.1}
          - click: Release
          - wait: 30
          - expect_text: Released 2.0.1
          - expect_no_text: Failed
        expect_calls:
          - {path: /birch/install/2.0.0}
          - {path: /acme/install/2.0.0, headers: {authorization: acme-key}}
          - {path: /birch/install/2.0.1}
      # The answer names its runnables, and only one named release can be made slow. With another name, the releases may be over at once.
      - name: two slow releases at a time
        http: *servers
        steps:
          - stub: {runnable: release, delay: 100}
          - click: {name: Open, in: Acme}
          - fill: {Version: 1.4.0}
          - click: Release
          - expect_one_of: [expect_no_call: release, expect_disabled: Release]
          - click: Back
          - click: {name: Open, in: Birch}
          - fill: {Version: 1.5.0}
          - click: Release
          - click: Back
          - expect_one_of: [expect_no_call: release, expect_text: {text: Releasing, times: 2}]
          - wait: 240
          - expect_text: {text: Released 1.4.0, in: Acme}
          - expect_text: {text: Released 1.5.0, in: Birch}
        expect_calls: [{path: /acme/install/1.4.0}, {path: /birch/install/1.5.0}]
