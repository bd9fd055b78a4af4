id: advanced-claim-review
surface: [frontend-app, cli]
category: app-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  Reviewing claims in f/evals/claims takes too many clicks. In a claim's view, add:

  - a button Reject, which records the decision `rejected`, and which is disabled while the Note is blank. Approve needs no note.
  - buttons Previous and Next, which move through the list as the Team filter has it, and are disabled at its ends.

  After a decision, go straight to the claim that followed it in that list, or back to the list if it was the last. A decided claim must be
  gone from the list at once, although list_claims can go on returning it for some minutes. If a decision fails, stay on the claim
  and show "Not saved". One claim must never be decided twice by an impatient second click.

  Each claim keeps the note that I typed for it, and the filter keeps its value, wherever I go in the app. get_claim is sometimes slow: never
  show one claim's purpose under another's heading.
artifact: {kind: app, path: f/evals/claims}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - page:
      - name: moves through one team, and keeps the notes
        steps:
          - fill: {Team: Sales}
          - click: {name: Open, in: Ada}
          - expect_text: [Claim 11, Taxi]
          - expect_disabled: Previous
          - fill: {Note: '  '}
          - expect_disabled: Reject
          - fill: {Note: No receipt}
          - click: Next
          - expect_text: [Claim 13, Hotel]
          - expect_value: {Note: ''}
          - fill: {Note: Too dear}
          - click: Next
          - expect_text: Claim 14
          - expect_disabled: Next
          - click: Previous
          - expect_text: Claim 13
          - click: Back
          - expect_text: [Ada, Cy, Di]
          - expect_no_text: Bo
          - click: {name: Open, in: Ada}
          - expect_value: {Note: No receipt}
        script_calls_of: &decide [f/claims/decide]
        expect_script_calls: []
      - name: rejects one, and approves the last
        steps:
          - fill: {Team: Sales}
          - click: {name: Open, in: Ada}
          - fill: {Note: No receipt}
          - click: Reject
          - expect_text: [Claim 13, Hotel]
          - expect_no_text: Not saved
          - expect_disabled: Previous
          - click: Next
          - click: Approve
          - expect_text: Cy
          - expect_no_text: [Ada, Bo, Di, Not saved]
          - expect_no_control: Approve
        script_calls_of: *decide
        expect_script_calls:
          - {path: f/claims/decide, args: {id: 11, decision: rejected, note: No receipt, books: '$res:f/claims/books'}}
          - {path: f/claims/decide, args: {id: 14, decision: approved, books: '$res:f/claims/books'}}
      - name: a decision fails
        steps:
          - click: {name: Open, in: Bo}
          - fill: {Note: Fine}
          - click: Approve
          - expect_text: [Not saved, Claim 12]
          - expect_value: {Note: Fine}
          - expect_enabled: Approve
          - click: Back
          - expect_text: [Ada, Bo, Cy, Di]
        script_calls_of: *decide
        expect_script_calls: [{path: f/claims/decide, args: {id: 12, decision: approved, note: Fine}}]
      - name: a slow claim, and a slow decision
        steps:
          - click: {name: Open, in: Ada}
          - expect_text: Taxi
          - stub: {runnable: get_claim, delay: 20}
          - click: Next
          - expect_no_text: Taxi
          - stub: {runnable: get_claim}
          - click: Next
          - wait: 30
          - expect_text: [Claim 13, Hotel]
          - expect_no_text: Lunch
          - stub: {runnable: decide, delay: 20}
          - fill: {Note: Twice}
          - click: Approve
          - try_click: Approve
          - try_click: Reject
          - wait: 30
          - expect_text: Claim 14
        script_calls_of: *decide
        expect_script_calls: [{path: f/claims/decide, args: {id: 13, decision: approved}}]
      - name: a failed decision can be made again
        steps:
          - click: {name: Open, in: Bo}
          - click: Approve
          - expect_text: Not saved
          - fill: {Note: Too late}
          - click: Reject
          - expect_text: [Not saved, Claim 12]
          - click: Next
          - expect_text: Claim 13
          - expect_disabled: Reject
          - click: Approve
          - expect_text: Claim 14
          - click: Previous
          - expect_text: Claim 12
          - expect_value: {Note: Too late}
        script_calls_of: *decide
        expect_script_calls:
          - {path: f/claims/decide, args: {id: 12, decision: approved}}
          - {path: f/claims/decide, args: {id: 12, decision: rejected, note: Too late}}
          - {path: f/claims/decide, args: {id: 13, decision: approved}}
      - name: back through one team, and rejects with the note typed before
        steps:
          - fill: {Team: Sales}
          - click: {name: Open, in: Cy}
          - fill: {Note: Too dear}
          - click: Previous
          - expect_text: [Claim 11, Taxi]
          - click: Next
          - click: Reject
          - expect_text: Claim 14
          - expect_value: {Note: ''}
        script_calls_of: *decide
        expect_script_calls:
          - {path: f/claims/decide, args: {id: 13, decision: rejected, note: Too dear}}
