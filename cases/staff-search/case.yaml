# Left open: whether teams are searched too, whether a match must start a word, the order of the results, and whether
# the page searches at each key or on a button.
id: staff-search
surface: [frontend-app, cli]
category: app-modify
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  The list in f/evals/staff is getting long. Add a search box, so that typing something like "okafor" finds the right
  people. Do the searching in `list_people`, through an optional input `query`; it should still return a list of people
  as it does now.
artifact: {kind: app, path: f/evals/staff}
initial_state: initial
artifact_checks:
  - regex: '\bbackend(Async)?( as \w+\))?[\s!?]*(\.\s*list_people\b|\[(.list_people\b|\w+\]))|\.list_people\(\s*\{|\blist_people\b[^{}]*\}\s*=\s*backend'
    in: '**/*.{ts,tsx,js,jsx}'
  # The call may be in a helper's file, but the runnable's own code must not count.
  - any_of:
      - {regex: '\bquery\b', in: '**/*.{tsx,jsx}'}
      - {regex: '(?s)\bquery\b.*\.list_people\(|\.list_people\(.*\bquery\b', in: '**/*.{ts,js}'}
  - execute:
      - runnable: list_people
        args: {query: okafor}
        expect: [{name: Chidi Okafor, team: Support}, {name: Bea Okafor, team: Finance}]
        any_order: true
      - {runnable: list_people, args: {query: xyzzy}, expect: []}
      - runnable: list_people
        expect: [{name: Lena Vogt}, {name: Chidi Okafor}, {name: Aiko Sato}, {name: Bea Okafor}]
        any_order: true
        subset: true
judge_rubric:
  - What is typed in the search box reaches `list_people`, and the list shows what comes back.
  - The page shows everyone before anything is typed.
