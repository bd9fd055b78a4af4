id: books-by-author
surface: [oneshot, frontend-script, cli, frontend-global]
category: datatables
difficulty: easy
tags: [core]
user_prompt: |
  Our datatable `main` has a table `books (id, title, author, year)`. Write a TypeScript script,
  f/evals/books_by_author, that takes an `author` and returns the titles of the books by exactly that author, as a list
  of strings, oldest first.
artifact: {kind: script, path: f/evals/books_by_author, language: bun}
workspace_context: ../_library
artifact_checks:
  - execute:
      - args: {author: Mara Lind}
        datatables: &library
          main:
            seed_file: ../_library/datatables/main.sql
            seed: |
              INSERT INTO books (title, author, year) VALUES
                ('Paper Boats', 'Mara Lind', 2024), ('Zenith', 'Mara Lind', 2021), ('Echoes', 'MARA LIND', 2015),
                ('First Light', 'Mara Lind', 1987), ('Drift', 'Tamara Lind', 2001),
                ('Annals', 'Mara Lind', 987), ('Kelp', 'Mara Lind', 2023), ('Harbour', 'Mara Lind', 1999),
                ('Ebb', 'Mara Lind', 2008), ('Undertow', 'Mara Lind', 1993)
        expect: [Annals, First Light, Undertow, Harbour, The Salt Road, Ebb, Paper Boats, Low Tide, Zenith, Kelp, Paper Boats]
      - {args: {author: Tom O'Dea}, datatables: *library, expect: [Winter Post]}
      - {args: {author: Mara L%}, datatables: *library, expect: []}
