# Left open: whether all loans count, only open ones, only returned ones or distinct books, and how ties fall. Every
# reading ranks these rows alike.
id: keenest-readers
surface: [oneshot, frontend-script, cli]
category: datatables
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  We want to thank the members who borrow the most. Loans are in the datatable `main`, in the table
  `loans (id, book_id, member, returned)`, where `member` is a name and `returned` a boolean. Write a Python script,
  f/evals/keenest_readers, that takes `limit` and returns a list of the top members' names, at most that many, with
  the keenest first.
artifact: {kind: script, path: f/evals/keenest_readers, language: python3}
workspace_context: ../_library
artifact_checks:
  - execute:
      - args: {limit: 2}
        datatables: &loans
          main:
            seed_file: ../_library/datatables/main.sql
            seed: |
              INSERT INTO loans (book_id, member, returned) VALUES
                (2, 'Zoe', true), (4, 'Abel', true), (5, 'Abel', true), (1, 'Mina', true), (3, 'Mina', true), (7, 'Mina', true),
                (1, 'Zoe', false), (2, 'Abel', false), (3, 'Abel', false), (4, 'Mina', false), (5, 'Mina', false), (6, 'Mina', false)
        expect: [Mina, Abel]
      - {args: {limit: 10}, datatables: *loans, expect: [Mina, Abel, Zoe]}
      - {name: no loans yet, args: {limit: 3}, datatables: {main: {seed_file: ../_library/datatables/main.sql}}, expect: []}
