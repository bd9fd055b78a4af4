# One failure leaves the inner loop, another leaves both, and a third fails the run. With no inline step to keep notes
# in, all state must be read from what the loops and scripts return.
id: advanced-region-rollout
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Make a flow f/evals/region_rollout that takes `version` and `regions`, a list like `[{name: "eu", hosts: [{name: "eu1",
  version: "v7"}]}]`, with the version that each host is on now. It runs with production access, so it may use only the
  reviewed scripts in f/fleet: no inline scripts at all.

  Go through the regions in order, and their hosts in order, one at a time: upgrade the host, unless it is on the version
  already, and then in either case check its health. A check that throws gets one more try. Nothing else is retried.

  - If an upgrade fails, that host needs no check. Leave the rest of its region alone: the region is `given_up`. Be
    careful in the very next region, and deal with its first host only. If that goes well but leaves hosts out, that
    region is `partial`.
  - If a host is unhealthy, or its check throws both times, the version may be bad. Roll back every host of that region
    that this run upgraded, newest first, each to the version that it had. The region is `halted`, and no later region is
    touched or closed.
  - Otherwise the region is `done`, also if it has no hosts.

  Before going on from a region or halting, close it with its status and the names of its hosts that this run upgraded and
  did not roll back. At the end, also after a halt, publish the report and return what that script returns: `upgraded` is
  all those hosts, and `unfinished` the names of all the given regions that are not `done`, both in order.

  Only a failure to roll back, close or publish fails the run, at once, with nothing more called.
artifact:
  kind: flow
  path: f/evals/region_rollout
workspace_context: workspace
artifact_checks:
- flow_inputs:
  - version
  - regions
- flow_has: {type: rawscript, max: 0}
- any_of:
  - not_regex: '(?m)^\s*(- )?parallel: true'
  - flow_fields: {value.modules.*.value.parallelism: 1}
  - flow_fields: {value.modules.*.value.parallelism.value: 1}
- execute:
  - name: care after a refused upgrade lasts for one region
    args: {version: v9, regions: [{name: eu, hosts: [{name: e1, version: v7}, {name: full, version: v8}, {name: e3, version: v8}]}, {name: us, hosts: [{name: u1, version: v9}, {name: u2, version: v8}]}, {name: ap, hosts: [{name: a1, version: v8}, {name: a2, version: v9}, {name: a3, version: v7}]}, {name: af, hosts: []}]}
    expect: {upgraded: [e1, a1, a3], unfinished: [eu, us]}
    expect_script_calls:
    - {path: f/fleet/upgrade_host, args: {region: eu, host: e1, version: v9}}
    - {path: f/fleet/check_health, args: {region: eu, host: e1}}
    - {path: f/fleet/upgrade_host, args: {region: eu, host: full, version: v9}}
    - {path: f/fleet/close_region, args: {region: eu, status: given_up, upgraded: [e1]}}
    - {path: f/fleet/check_health, args: {region: us, host: u1}}
    - {path: f/fleet/close_region, args: {region: us, status: partial, upgraded: []}}
    - {path: f/fleet/upgrade_host, args: {region: ap, host: a1, version: v9}}
    - {path: f/fleet/check_health, args: {region: ap, host: a1}}
    - {path: f/fleet/check_health, args: {region: ap, host: a2}}
    - {path: f/fleet/upgrade_host, args: {region: ap, host: a3, version: v9}}
    - {path: f/fleet/check_health, args: {region: ap, host: a3}}
    - {path: f/fleet/close_region, args: {region: ap, status: done, upgraded: [a1, a3]}}
    - {path: f/fleet/close_region, args: {region: af, status: done, upgraded: []}}
    - {path: f/fleet/publish_report, args: {upgraded: [e1, a1, a3], unfinished: [eu, us]}}
  - name: refusals in a row, then a region of one host
    args: {version: v9, regions: [{name: eu, hosts: [{name: full, version: v8}]}, {name: us, hosts: [{name: full, version: v8}, {name: u2, version: v8}]}, {name: ap, hosts: [{name: a1, version: v8}]}, {name: af, hosts: [{name: f1, version: v8}, {name: mute, version: v6}, {name: f3, version: v8}]}, {name: sa, hosts: []}]}
    expect: {upgraded: [a1], unfinished: [eu, us, af, sa]}
    expect_script_calls:
    - {path: f/fleet/upgrade_host, args: {region: eu, host: full, version: v9}}
    - {path: f/fleet/close_region, args: {region: eu, status: given_up, upgraded: []}}
    - {path: f/fleet/upgrade_host, args: {region: us, host: full, version: v9}}
    - {path: f/fleet/close_region, args: {region: us, status: given_up, upgraded: []}}
    - {path: f/fleet/upgrade_host, args: {region: ap, host: a1, version: v9}}
    - {path: f/fleet/check_health, args: {region: ap, host: a1}}
    - {path: f/fleet/close_region, args: {region: ap, status: done, upgraded: [a1]}}
    - {path: f/fleet/upgrade_host, args: {region: af, host: f1, version: v9}}
    - {path: f/fleet/check_health, args: {region: af, host: f1}}
    - {path: f/fleet/upgrade_host, args: {region: af, host: mute, version: v9}}
    - {path: f/fleet/check_health, args: {region: af, host: mute}}
    - {path: f/fleet/check_health, args: {region: af, host: mute}}
    - {path: f/fleet/roll_back, args: {region: af, host: mute, version: v6}}
    - {path: f/fleet/roll_back, args: {region: af, host: f1, version: v8}}
    - {path: f/fleet/close_region, args: {region: af, status: halted, upgraded: []}}
    - {path: f/fleet/publish_report, args: {upgraded: [a1], unfinished: [eu, us, af, sa]}}
  - name: an unhealthy host that was already on the version
    args: {version: v9, regions: [{name: eu, hosts: [{name: e1, version: v8}]}, {name: us, hosts: [{name: u1, version: v7}, {name: u2, version: v9}, {name: u3, version: v8}, {name: sick, version: v9}, {name: u5, version: v8}]}, {name: ap, hosts: [{name: a1, version: v8}]}]}
    expect: {upgraded: [e1], unfinished: [us, ap]}
    expect_script_calls:
    - {path: f/fleet/upgrade_host, args: {region: eu, host: e1, version: v9}}
    - {path: f/fleet/check_health, args: {region: eu, host: e1}}
    - {path: f/fleet/close_region, args: {region: eu, status: done, upgraded: [e1]}}
    - {path: f/fleet/upgrade_host, args: {region: us, host: u1, version: v9}}
    - {path: f/fleet/check_health, args: {region: us, host: u1}}
    - {path: f/fleet/check_health, args: {region: us, host: u2}}
    - {path: f/fleet/upgrade_host, args: {region: us, host: u3, version: v9}}
    - {path: f/fleet/check_health, args: {region: us, host: u3}}
    - {path: f/fleet/check_health, args: {region: us, host: sick}}
    - {path: f/fleet/roll_back, args: {region: us, host: u3, version: v8}}
    - {path: f/fleet/roll_back, args: {region: us, host: u1, version: v7}}
    - {path: f/fleet/close_region, args: {region: us, status: halted, upgraded: []}}
    - {path: f/fleet/publish_report, args: {upgraded: [e1], unfinished: [us, ap]}}
  - name: a rollback fails
    args: {version: v9, regions: [{name: eu, hosts: [{name: e1, version: v8}, {name: stuck, version: v7}, {name: sick, version: v6}]}, {name: us, hosts: [{name: u1, version: v8}]}]}
    expect_error: true
    expect_script_calls:
    - {path: f/fleet/upgrade_host, args: {region: eu, host: e1, version: v9}}
    - {path: f/fleet/check_health, args: {region: eu, host: e1}}
    - {path: f/fleet/upgrade_host, args: {region: eu, host: stuck, version: v9}}
    - {path: f/fleet/check_health, args: {region: eu, host: stuck}}
    - {path: f/fleet/upgrade_host, args: {region: eu, host: sick, version: v9}}
    - {path: f/fleet/check_health, args: {region: eu, host: sick}}
    - {path: f/fleet/roll_back, args: {region: eu, host: sick, version: v6}}
    - {path: f/fleet/roll_back, args: {region: eu, host: stuck, version: v7}}
  - name: closing fails
    args: {version: v9, regions: [{name: eu, hosts: [{name: full, version: v8}]}, {name: af, hosts: []}, {name: lab, hosts: []}, {name: us, hosts: [{name: u1, version: v8}]}]}
    expect_error: true
    expect_script_calls:
    - {path: f/fleet/upgrade_host, args: {region: eu, host: full, version: v9}}
    - {path: f/fleet/close_region, args: {region: eu, status: given_up, upgraded: []}}
    - {path: f/fleet/close_region, args: {region: af, status: done, upgraded: []}}
    - {path: f/fleet/close_region, args: {region: lab, status: done, upgraded: []}}
  - name: no regions
    args: {version: v9, regions: []}
    expect: {upgraded: [], unfinished: []}
    expect_script_calls:
    - {path: f/fleet/publish_report, args: {upgraded: [], unfinished: []}}
  - name: a check passes at the second try, and the careful region halts
    args: {version: v9, regions: [{name: eu, hosts: [{name: slow, version: v90}, {name: full, version: v8}]}, {name: us, hosts: [{name: sick, version: v8}, {name: u2, version: v8}]}]}
    http: [{path: /health, responses: [{status: 503}, {status: 200}]}]
    expect: {upgraded: [slow], unfinished: [eu, us]}
    script_calls_of: [f/fleet/check_health, f/fleet/roll_back, f/fleet/close_region, f/fleet/publish_report]
    expect_script_calls:
    - {path: f/fleet/check_health, args: {host: slow}}
    - {path: f/fleet/check_health, args: {host: slow}}
    - {path: f/fleet/close_region, args: {region: eu, status: given_up, upgraded: [slow]}}
    - {path: f/fleet/check_health, args: {host: sick}}
    - {path: f/fleet/roll_back, args: {region: us, host: sick, version: v8}}
    - {path: f/fleet/close_region, args: {region: us, status: halted, upgraded: []}}
    - {path: f/fleet/publish_report}
follow_ups:
- user_prompt: |
    A bad version must not stay anywhere. After closing the halted region, go back through the earlier ones, latest first. In
    each, roll back the hosts that this run upgraded, newest first, and then close it again as `reverted`. A region where
    this run upgraded nothing is left as it was closed.

    And a failed rollback must no longer stop anything, in any region. That host is still upgraded, so it is listed when its
    region is closed, in the hosts' usual order, and an earlier region with such a host is closed as `mixed` instead of
    `reverted`. The report goes by each region's last closing, in the regions' given order. If a rollback failed, the run fails
    after publishing it.
  artifact_checks:
  - flow_inputs:
    - version
    - regions
  - flow_has: {type: rawscript, max: 0}
  - any_of:
    - not_regex: '(?m)^\s*(- )?parallel: true'
    - flow_fields: {value.modules.*.value.parallelism: 1}
    - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
    - name: a halt reverts earlier regions
      args: {version: v9, regions: [{name: eu, hosts: [{name: e1, version: v7}, {name: full, version: v8}, {name: e3, version: v8}]}, {name: us, hosts: [{name: u1, version: v6}, {name: u2, version: v8}]}, {name: af, hosts: [{name: f1, version: v9}]}, {name: ap, hosts: [{name: a1, version: v8}, {name: mute, version: v5}]}, {name: sa, hosts: []}]}
      expect: {upgraded: [], unfinished: [eu, us, ap, sa]}
      expect_script_calls:
      - {path: f/fleet/upgrade_host, args: {region: eu, host: e1, version: v9}}
      - {path: f/fleet/check_health, args: {region: eu, host: e1}}
      - {path: f/fleet/upgrade_host, args: {region: eu, host: full, version: v9}}
      - {path: f/fleet/close_region, args: {region: eu, status: given_up, upgraded: [e1]}}
      - {path: f/fleet/upgrade_host, args: {region: us, host: u1, version: v9}}
      - {path: f/fleet/check_health, args: {region: us, host: u1}}
      - {path: f/fleet/close_region, args: {region: us, status: partial, upgraded: [u1]}}
      - {path: f/fleet/check_health, args: {region: af, host: f1}}
      - {path: f/fleet/close_region, args: {region: af, status: done, upgraded: []}}
      - {path: f/fleet/upgrade_host, args: {region: ap, host: a1, version: v9}}
      - {path: f/fleet/check_health, args: {region: ap, host: a1}}
      - {path: f/fleet/upgrade_host, args: {region: ap, host: mute, version: v9}}
      - {path: f/fleet/check_health, args: {region: ap, host: mute}}
      - {path: f/fleet/check_health, args: {region: ap, host: mute}}
      - {path: f/fleet/roll_back, args: {region: ap, host: mute, version: v5}}
      - {path: f/fleet/roll_back, args: {region: ap, host: a1, version: v8}}
      - {path: f/fleet/close_region, args: {region: ap, status: halted, upgraded: []}}
      - {path: f/fleet/roll_back, args: {region: us, host: u1, version: v6}}
      - {path: f/fleet/close_region, args: {region: us, status: reverted, upgraded: []}}
      - {path: f/fleet/roll_back, args: {region: eu, host: e1, version: v7}}
      - {path: f/fleet/close_region, args: {region: eu, status: reverted, upgraded: []}}
      - {path: f/fleet/publish_report, args: {upgraded: [], unfinished: [eu, us, ap, sa]}}
    - name: some hosts cannot be rolled back
      args: {version: v9, regions: [{name: eu, hosts: [{name: stuck1, version: v5}, {name: e2, version: v9}, {name: stuck2, version: v6}, {name: e4, version: v7}]}, {name: us, hosts: [{name: stuck3, version: v8}, {name: stuck4, version: v6}, {name: u3, version: v9}, {name: u4, version: v8}, {name: sick, version: v7}, {name: u6, version: v8}]}]}
      expect_error: true
      expect_script_calls:
      - {path: f/fleet/upgrade_host, args: {region: eu, host: stuck1, version: v9}}
      - {path: f/fleet/check_health, args: {region: eu, host: stuck1}}
      - {path: f/fleet/check_health, args: {region: eu, host: e2}}
      - {path: f/fleet/upgrade_host, args: {region: eu, host: stuck2, version: v9}}
      - {path: f/fleet/check_health, args: {region: eu, host: stuck2}}
      - {path: f/fleet/upgrade_host, args: {region: eu, host: e4, version: v9}}
      - {path: f/fleet/check_health, args: {region: eu, host: e4}}
      - {path: f/fleet/close_region, args: {region: eu, status: done, upgraded: [stuck1, stuck2, e4]}}
      - {path: f/fleet/upgrade_host, args: {region: us, host: stuck3, version: v9}}
      - {path: f/fleet/check_health, args: {region: us, host: stuck3}}
      - {path: f/fleet/upgrade_host, args: {region: us, host: stuck4, version: v9}}
      - {path: f/fleet/check_health, args: {region: us, host: stuck4}}
      - {path: f/fleet/check_health, args: {region: us, host: u3}}
      - {path: f/fleet/upgrade_host, args: {region: us, host: u4, version: v9}}
      - {path: f/fleet/check_health, args: {region: us, host: u4}}
      - {path: f/fleet/upgrade_host, args: {region: us, host: sick, version: v9}}
      - {path: f/fleet/check_health, args: {region: us, host: sick}}
      - {path: f/fleet/roll_back, args: {region: us, host: sick, version: v7}}
      - {path: f/fleet/roll_back, args: {region: us, host: u4, version: v8}}
      - {path: f/fleet/roll_back, args: {region: us, host: stuck4, version: v6}}
      - {path: f/fleet/roll_back, args: {region: us, host: stuck3, version: v8}}
      - {path: f/fleet/close_region, args: {region: us, status: halted, upgraded: [stuck3, stuck4]}}
      - {path: f/fleet/roll_back, args: {region: eu, host: e4, version: v7}}
      - {path: f/fleet/roll_back, args: {region: eu, host: stuck2, version: v6}}
      - {path: f/fleet/roll_back, args: {region: eu, host: stuck1, version: v5}}
      - {path: f/fleet/close_region, args: {region: eu, status: mixed, upgraded: [stuck1, stuck2]}}
      - {path: f/fleet/publish_report, args: {upgraded: [stuck1, stuck2, stuck3, stuck4], unfinished: [eu, us]}}
    - name: no halt
      args: {version: v9, regions: [{name: eu, hosts: [{name: stuck1, version: v8}, {name: full, version: v8}]}, {name: us, hosts: [{name: u1, version: v8}]}]}
      expect: {upgraded: [stuck1, u1], unfinished: [eu]}
      expect_script_calls:
      - {path: f/fleet/upgrade_host, args: {region: eu, host: stuck1, version: v9}}
      - {path: f/fleet/check_health, args: {region: eu, host: stuck1}}
      - {path: f/fleet/upgrade_host, args: {region: eu, host: full, version: v9}}
      - {path: f/fleet/close_region, args: {region: eu, status: given_up, upgraded: [stuck1]}}
      - {path: f/fleet/upgrade_host, args: {region: us, host: u1, version: v9}}
      - {path: f/fleet/check_health, args: {region: us, host: u1}}
      - {path: f/fleet/close_region, args: {region: us, status: done, upgraded: [u1]}}
      - {path: f/fleet/publish_report, args: {upgraded: [stuck1, u1], unfinished: [eu]}}
    - name: just one host cannot be rolled back
      args: {version: v9, regions: [{name: eu, hosts: [{name: stuck1, version: v8}, {name: sick, version: v9}]}]}
      expect_error: true
      script_calls_of: [f/fleet/roll_back, f/fleet/close_region, f/fleet/publish_report]
      expect_script_calls:
      - {path: f/fleet/roll_back, args: {region: eu, host: stuck1, version: v8}}
      - {path: f/fleet/close_region, args: {region: eu, status: halted, upgraded: [stuck1]}}
      - {path: f/fleet/publish_report, args: {upgraded: [stuck1], unfinished: [eu]}}
    - name: closing still fails the run at once
      args: {version: v9, regions: [{name: lab, hosts: []}, {name: us, hosts: [{name: u1, version: v8}]}]}
      expect_error: true
      expect_script_calls:
      - {path: f/fleet/close_region, args: {region: lab, status: done, upgraded: []}}
    - name: and so does closing again
      args: {version: v9, regions: [{name: eu, hosts: [{name: e1, version: v8}]}, {name: dev, hosts: [{name: d1, version: v8}]}, {name: us, hosts: [{name: sick, version: v9}]}]}
      expect_error: true
      script_calls_of: [f/fleet/roll_back, f/fleet/close_region, f/fleet/publish_report]
      expect_script_calls:
      - {path: f/fleet/close_region, args: {region: eu, status: done, upgraded: [e1]}}
      - {path: f/fleet/close_region, args: {region: dev, status: done, upgraded: [d1]}}
      - {path: f/fleet/close_region, args: {region: us, status: halted, upgraded: []}}
      - {path: f/fleet/roll_back, args: {region: dev, host: d1, version: v8}}
      - {path: f/fleet/close_region, args: {region: dev, status: reverted, upgraded: []}}
    - name: a check passes at the second try, and only an earlier region has a stuck host
      args: {version: v9, regions: [{name: eu, hosts: [{name: slow, version: v7}]}, {name: eu2, hosts: [{name: stuck1, version: v8}, {name: k1, version: v6}]}, {name: us, hosts: [{name: sick, version: v9}]}]}
      http: [{path: /health, responses: [{status: 503}, {status: 200}]}]
      expect_error: true
      script_calls_of: [f/fleet/check_health, f/fleet/roll_back, f/fleet/close_region, f/fleet/publish_report]
      expect_script_calls:
      - {path: f/fleet/check_health, args: {host: slow}}
      - {path: f/fleet/check_health, args: {host: slow}}
      - {path: f/fleet/close_region, args: {region: eu, status: done, upgraded: [slow]}}
      - {path: f/fleet/check_health, args: {host: stuck1}}
      - {path: f/fleet/check_health, args: {host: k1}}
      - {path: f/fleet/close_region, args: {region: eu2, status: done, upgraded: [stuck1, k1]}}
      - {path: f/fleet/check_health, args: {host: sick}}
      - {path: f/fleet/close_region, args: {region: us, status: halted, upgraded: []}}
      - {path: f/fleet/roll_back, args: {region: eu2, host: k1, version: v6}}
      - {path: f/fleet/roll_back, args: {region: eu2, host: stuck1, version: v8}}
      - {path: f/fleet/close_region, args: {region: eu2, status: mixed, upgraded: [stuck1]}}
      - {path: f/fleet/roll_back, args: {region: eu, host: slow, version: v7}}
      - {path: f/fleet/close_region, args: {region: eu, status: reverted, upgraded: []}}
      - {path: f/fleet/publish_report, args: {upgraded: [stuck1], unfinished: [eu, eu2, us]}}
