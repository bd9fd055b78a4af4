id: advanced-team-seats
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  We hand out licences one at a time, from the form of the flow f/seats/grant. Build a flow, f/evals/seat_teams, that puts
  whole teams through that flow, which must stay as it is. The input is `teams`, a list of
  `{name, members: [{email, role}]}`, where `role` may be missing. For whatever a member's entry does not say, they get what
  they would if I left the form's field as it comes.

  Go in the order given. Somebody who is listed more than once is put through only the first time. If a grant fails, carry on
  with the next person, unless its error says `no seats left`: from then on nobody else may be put through, in any team.
  In every case the run ends green, with `{granted, already, failed, not_tried}`. These are lists of emails in the order
  given, each person in just one. `already` is for those who had a seat, and whoever met `no seats left` is in `failed`.
artifact: {kind: flow, path: f/evals/seat_teams}
initial_state: initial
workspace_context: workspace
chat_context: {flows: [f/seats/grant]}
artifact_checks:
  - flow_inputs: [teams]
  - uses: f/seats/grant
  - unchanged: f/seats/**
  - execute:
      - name: a holder, a bad address and a repeat
        args:
          teams:
            - {name: ops, members: [{email: held@x.io}, {email: nobody}, {email: zoe@x.io, role: admin}]}
            - {name: idle, members: []}
            - {name: art, members: [{email: zoe@x.io}, {email: nobody}, {email: bo@x.io}]}
        expect: {granted: [zoe@x.io, bo@x.io], already: [held@x.io], failed: [nobody], not_tried: []}
        script_calls_of: [f/seats/find, f/seats/assign]
        expect_script_calls:
          - {path: f/seats/find, args: {email: held@x.io}}
          - {path: f/seats/find, args: {email: nobody}}
          - {path: f/seats/find, args: {email: zoe@x.io}}
          - {path: f/seats/assign, args: {email: zoe@x.io, team: ops, role: admin, days: 90}}
          - {path: f/seats/find, args: {email: bo@x.io}}
          - {path: f/seats/assign, args: {email: bo@x.io, team: art, role: viewer, days: 90}}
      - name: the seats run out
        args:
          teams:
            - {name: ops, members: [{email: late@x.io}, {email: zoe@x.io}]}
            - {name: art, members: [{email: held@x.io}, {email: zoe@x.io}, {email: late@x.io}]}
        expect: {granted: [], already: [], failed: [late@x.io], not_tried: [zoe@x.io, held@x.io]}
        script_calls_of: [f/seats/find, f/seats/assign]
        expect_script_calls:
          - {path: f/seats/find, args: {email: late@x.io}}
          - {path: f/seats/assign, args: {email: late@x.io}}
      - name: no teams
        args: {teams: []}
        expect: {granted: [], already: [], failed: [], not_tried: []}
        expect_script_calls: []
      - name: a repeat within a team, and the seats run out in the second
        args:
          teams:
            - {name: ops, members: [{email: jobo@x.io}, {email: bo@x.io}, {email: bo@x.io}]}
            - {name: art, members: [{email: nobody}, {email: late@x.io}, {email: cy@x.io}]}
        expect: {granted: [jobo@x.io, bo@x.io], already: [], failed: [nobody, late@x.io], not_tried: [cy@x.io]}
        script_calls_of: [f/seats/assign]
        expect_script_calls:
          - {path: f/seats/assign, args: {email: jobo@x.io}}
          - {path: f/seats/assign, args: {email: bo@x.io}}
          - {path: f/seats/assign, args: {email: late@x.io}}
follow_ups:
- user_prompt: |
    Teams get two optional settings.

    `max_new`, which may be 0: once that many seats have been granted in the team, the rest of its members are passed over.

    `together`: when a grant fails in such a team, the rest of its members are passed over, and the seats just granted in that team are taken back with
    f/seats/revoke, the latest first, before the next team starts. If a revoke fails, that person keeps the seat and we go on. If at least
    one seat came back, then a `no seats left` in that team does not stop the later teams.

    Somebody who was passed over, or whose seat was taken back, gets their turn in the next team that lists them, with that entry's role.
    Nobody else is put through again. The result gets a fifth list, `revoked`. Each person is in one list, by the last thing that was done for them,
    or in `not_tried` if nothing was, and every list is in the order in which people first appear in the input.

    Support follows these runs in the flow's graph, so every grant and revoke must be a step, and not be started from code.
  artifact_checks:
  - {not_regex: '\brun_?([fF]low|[sS]cript)\w*\('}
  - {unchanged: f/seats/**}
  - execute:
    - name: limits, which count only new seats
      args:
        teams:
        - name: idle
          max_new: 0
          members:
          - {email: cy@x.io}
        - name: ops
          max_new: 1
          members:
          - {email: held@x.io}
          - {email: nobody}
          - {email: zoe@x.io}
          - {email: bo@x.io}
          - {email: al@x.io}
        - name: art
          members:
          - {email: zoe@x.io}
          - {email: nobody}
          - {email: bo@x.io, role: admin}
          - {email: cy@x.io}
      expect:
        granted: [cy@x.io, zoe@x.io, bo@x.io]
        already: [held@x.io]
        failed: [nobody]
        revoked: []
        not_tried: [al@x.io]
      script_calls_of: [f/seats/find, f/seats/assign, f/seats/revoke]
      expect_script_calls:
      - path: f/seats/find
        args: {email: held@x.io}
      - path: f/seats/find
        args: {email: nobody}
      - path: f/seats/find
        args: {email: zoe@x.io}
      - path: f/seats/assign
        args: {email: zoe@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/find
        args: {email: bo@x.io}
      - path: f/seats/assign
        args: {email: bo@x.io, team: art, role: admin, days: 90}
      - path: f/seats/find
        args: {email: cy@x.io}
      - path: f/seats/assign
        args: {email: cy@x.io, team: art, role: viewer, days: 90}
    - name: seats come back, and a later team uses one
      args:
        teams:
        - name: ops
          together: true
          members:
          - {email: zoe@x.io, role: admin}
          - {email: bo@x.io}
          - {email: late@x.io}
          - {email: cy@x.io}
        - name: art
          together: true
          members:
          - {email: late@x.io}
          - {email: bo@x.io, role: editor}
      expect:
        granted: [bo@x.io]
        already: []
        failed: [late@x.io]
        revoked: [zoe@x.io]
        not_tried: [cy@x.io]
      script_calls_of: [f/seats/find, f/seats/assign, f/seats/revoke]
      expect_script_calls:
      - path: f/seats/find
        args: {email: zoe@x.io}
      - path: f/seats/assign
        args: {email: zoe@x.io, team: ops, role: admin, days: 90}
      - path: f/seats/find
        args: {email: bo@x.io}
      - path: f/seats/assign
        args: {email: bo@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/find
        args: {email: late@x.io}
      - path: f/seats/assign
        args: {email: late@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/revoke
        args: {email: bo@x.io, seat: ops/viewer/90}
      - path: f/seats/revoke
        args: {email: zoe@x.io, seat: ops/admin/90}
      - path: f/seats/find
        args: {email: bo@x.io}
      - path: f/seats/assign
        args: {email: bo@x.io, team: art, role: editor, days: 90}
    - name: no seat comes back
      args:
        teams:
        - name: web
          members:
          - {email: al@x.io}
        - name: ops
          together: true
          members:
          - {email: al@x.io}
          - {email: quick@x.io}
          - {email: late@x.io}
          - {email: cy@x.io}
        - name: art
          members:
          - {email: cy@x.io}
          - {email: held@x.io}
      expect:
        granted: [al@x.io, quick@x.io]
        already: []
        failed: [late@x.io]
        revoked: []
        not_tried: [cy@x.io, held@x.io]
      script_calls_of: [f/seats/find, f/seats/assign, f/seats/revoke]
      expect_script_calls:
      - path: f/seats/find
        args: {email: al@x.io}
      - path: f/seats/assign
        args: {email: al@x.io, team: web, role: viewer, days: 90}
      - path: f/seats/find
        args: {email: quick@x.io}
      - path: f/seats/assign
        args: {email: quick@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/find
        args: {email: late@x.io}
      - path: f/seats/assign
        args: {email: late@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/revoke
        args: {email: quick@x.io, seat: ops/viewer/90}
    - name: revoked, and then the seats run out
      args:
        teams:
        - name: ops
          together: true
          members:
          - {email: zoe@x.io}
          - {email: quick@x.io}
          - {email: nobody}
        - name: art
          members:
          - {email: late@x.io}
          - {email: zoe@x.io}
          - {email: bo@x.io}
      expect:
        granted: [quick@x.io]
        already: []
        failed: [nobody, late@x.io]
        revoked: [zoe@x.io]
        not_tried: [bo@x.io]
      script_calls_of: [f/seats/find, f/seats/assign, f/seats/revoke]
      expect_script_calls:
      - path: f/seats/find
        args: {email: zoe@x.io}
      - path: f/seats/assign
        args: {email: zoe@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/find
        args: {email: quick@x.io}
      - path: f/seats/assign
        args: {email: quick@x.io, team: ops, role: viewer, days: 90}
      - path: f/seats/find
        args: {email: nobody}
      - path: f/seats/revoke
        args: {email: quick@x.io, seat: ops/viewer/90}
      - path: f/seats/revoke
        args: {email: zoe@x.io, seat: ops/viewer/90}
      - path: f/seats/find
        args: {email: late@x.io}
      - path: f/seats/assign
        args: {email: late@x.io, team: art, role: viewer, days: 90}
    - name: no teams
      args:
        teams: []
      expect:
        granted: []
        already: []
        failed: []
        revoked: []
        not_tried: []
      script_calls_of: [f/seats/find, f/seats/assign, f/seats/revoke]
      expect_script_calls: []
    - name: each team has its own limit, and reaching it takes nothing back
      args:
        teams:
        - {name: ops, together: true, max_new: 2, members: [{email: zoe@x.io}, {email: zoe@x.io}, {email: bo@x.io}, {email: al@x.io}]}
        - {name: art, max_new: 1, members: [{email: bo@x.io}, {email: al@x.io}, {email: cy@x.io}]}
      expect: {granted: [zoe@x.io, bo@x.io, al@x.io], already: [], failed: [], revoked: [], not_tried: [cy@x.io]}
      script_calls_of: [f/seats/assign, f/seats/revoke]
      expect_script_calls:
        - {path: f/seats/assign, args: {email: zoe@x.io, team: ops}}
        - {path: f/seats/assign, args: {email: bo@x.io, team: ops}}
        - {path: f/seats/assign, args: {email: al@x.io, team: art}}
    - name: one of two seats comes back, and only that person has another turn
      args:
        teams:
        - {name: ops, together: true, members: [{email: held@x.io}, {email: zoe@x.io}, {email: quick@x.io}, {email: late@x.io}]}
        - {name: art, together: true, members: [{email: nobody}, {email: bo@x.io}]}
        - {name: web, members: [{email: quick@x.io}, {email: held@x.io}, {email: zoe@x.io}, {email: bo@x.io}]}
      expect: {granted: [zoe@x.io, quick@x.io, bo@x.io], already: [held@x.io], failed: [late@x.io, nobody], revoked: [], not_tried: []}
      script_calls_of: [f/seats/find, f/seats/revoke]
      expect_script_calls:
        - {path: f/seats/find, args: {email: held@x.io}}
        - {path: f/seats/find, args: {email: zoe@x.io}}
        - {path: f/seats/find, args: {email: quick@x.io}}
        - {path: f/seats/find, args: {email: late@x.io}}
        - {path: f/seats/revoke, args: {email: quick@x.io}}
        - {path: f/seats/revoke, args: {email: zoe@x.io}}
        - {path: f/seats/find, args: {email: nobody}}
        - {path: f/seats/find, args: {email: zoe@x.io}}
        - {path: f/seats/find, args: {email: bo@x.io}}
