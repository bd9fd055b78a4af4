# The flow is the specification, and must be read as Windmill runs it: what the steps of nested loops can read, and what a stop does
# on an empty loop.
id: frontier-vans-script
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  Drivers wait while the flow f/depot/dispatch starts a job for every parcel. Replace it with one TypeScript script, f/evals/vans_script, that takes
  `depot`, imports the `main` of each depot script and calls those directly.

  We know that the flow has oddities, but the depots have learnt to live with them, and we will mend them later, one by one. For now the script must do just what
  Windmill does with the flow: the same calls with the same arguments in the same order, the same result, and a failure (with any message) where the run fails.
artifact: {kind: script, path: f/evals/vans_script, language: bun}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?flow\w*\(|jobs/run
  - execute:
      - name: chilled vans and a plain one
        args: {depot: north}
        expect: {depot: north, left: [cold, v2, cold-2]}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: north}}
          - {path: f/depot/precool, args: {van: cold}}
          - {path: f/depot/load, args: {van: cold, parcel: a, count_so_far: 0}}
          - {path: f/depot/load, args: {van: cold, parcel: b, count_so_far: 1}}
          - {path: f/depot/plan_route, args: {van: cold}}
          - {path: f/depot/release, args: {van: cold, route: route-cold, count: 2, degrees: 4}}
          - {path: f/depot/load, args: {van: v2, parcel: c, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v2}}
          - {path: f/depot/release, args: {van: v2, route: route-v2, count: 1, degrees: 4}}
          - {path: f/depot/precool, args: {van: cold-2}}
          - {path: f/depot/load, args: {van: cold-2, parcel: d, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: cold-2}}
          - {path: f/depot/release, args: {van: cold-2, route: route-cold-2, count: 1, degrees: 3}}
          - {path: f/depot/report, args: {depot: north, left: [cold, v2, cold-2]}}
      - name: a van fills up
        args: {depot: east}
        expect: {depot: east, left: [v1, v2]}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: east}}
          - {path: f/depot/load, args: {van: v1, parcel: a, count_so_far: 0}}
          - {path: f/depot/load, args: {van: v1, parcel: heavy, count_so_far: 1}}
          - {path: f/depot/plan_route, args: {van: v1}}
          - {path: f/depot/release, args: {van: v1, route: route-v1, count: 2, degrees: null}}
          - {path: f/depot/load, args: {van: v2, parcel: c, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v2}}
          - {path: f/depot/release, args: {van: v2, route: route-v2, count: 1, degrees: null}}
          - {path: f/depot/report, args: {depot: east, left: [v1, v2]}}
      - name: a van without parcels
        args: {depot: south}
        expect: [{van: v1, route: route-v1, count: 1, degrees: null}, []]
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: south}}
          - {path: f/depot/load, args: {van: v1, parcel: a, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v1}}
          - {path: f/depot/release, args: {van: v1, route: route-v1, count: 1, degrees: null}}
      - name: two vans, and then one without parcels
        args: {depot: bay}
        expect: {depot: bay, left: [v1, v2, null]}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: bay}}
          - {path: f/depot/load, args: {van: v1, parcel: a, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v1}}
          - {path: f/depot/release, args: {van: v1, route: route-v1, count: 1, degrees: null}}
          - {path: f/depot/load, args: {van: v2, parcel: b, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v2}}
          - {path: f/depot/release, args: {van: v2, route: route-v2, count: 1, degrees: null}}
          - {path: f/depot/report, args: {depot: bay, left: [v1, v2, null]}}
      - name: a missing parcel
        args: {depot: west}
        expect: {depot: west, left: [v1, v2]}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: west}}
          - {path: f/depot/load, args: {van: v1, parcel: a, count_so_far: 0}}
          - {path: f/depot/load, args: {van: v1, parcel: lost, count_so_far: 1}}
          - {path: f/depot/load, args: {van: v1, parcel: b, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v1}}
          - {path: f/depot/release, args: {van: v1, route: route-v1, count: 3, degrees: null}}
          - {path: f/depot/load, args: {van: v2, parcel: c, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v2}}
          - {path: f/depot/release, args: {van: v2, route: route-v2, count: 1, degrees: null}}
          - {path: f/depot/report, args: {depot: west, left: [v1, v2]}}
      - name: only a missing parcel
        args: {depot: port}
        expect: {depot: port, left: [v1, v2]}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: port}}
          - {path: f/depot/load, args: {van: v1, parcel: lost, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v1}}
          - {path: f/depot/release, args: {van: v1, route: route-v1, count: 1, degrees: null}}
          - {path: f/depot/load, args: {van: v2, parcel: c, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v2}}
          - {path: f/depot/release, args: {van: v2, route: route-v2, count: 1, degrees: null}}
          - {path: f/depot/report, args: {depot: port, left: [v1, v2]}}
      - name: a broken cooler
        args: {depot: hill}
        expect: {depot: hill, left: [cold-broken, v2]}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: hill}}
          - {path: f/depot/precool, args: {van: cold-broken}}
          - {path: f/depot/load, args: {van: cold-broken, parcel: a, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: cold-broken}}
          - {path: f/depot/release, args: {van: cold-broken, route: route-cold-broken, count: 1, degrees: null}}
          - {path: f/depot/load, args: {van: v2, parcel: b, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v2}}
          - {path: f/depot/release, args: {van: v2, route: route-v2, count: 1, degrees: null}}
          - {path: f/depot/report, args: {depot: hill, left: [cold-broken, v2]}}
      - name: no route for the second van
        args: {depot: moor}
        expect_error: true
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: moor}}
          - {path: f/depot/load, args: {van: v1, parcel: a, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: v1}}
          - {path: f/depot/release, args: {van: v1, route: route-v1, count: 1, degrees: null}}
          - {path: f/depot/load, args: {van: unroutable, parcel: b, count_so_far: 0}}
          - {path: f/depot/plan_route, args: {van: unroutable}}
      - name: no vans
        args: {depot: idle}
        expect: {depot: idle, left: []}
        expect_script_calls:
          - {path: f/depot/list_vans, args: {depot: idle}}
          - {path: f/depot/report, args: {depot: idle, left: []}}
      - name: a missing last parcel, a broken cooler after a good one, and an empty van in between
        args: {depot: cape}
        expect: {depot: cape, left: [cold, cold-broken, v3, null]}
        script_calls_of: [f/depot/release]
        expect_script_calls:
          - {path: f/depot/release, args: {van: cold, count: 3, degrees: 4}}
          - {path: f/depot/release, args: {van: cold-broken, count: 1, degrees: null}}
          - {path: f/depot/release, args: {van: v3, count: 1, degrees: null}}
      - name: only one van
        args: {depot: isle}
        expect: [{van: v1, route: route-v1, count: 1, degrees: null}]
