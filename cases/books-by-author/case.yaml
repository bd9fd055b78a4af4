id: books-by-author
surface: [oneshot, frontend-script, cli]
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
        datatables: &library {main: {seed_file: ../_library/datatables/main.sql}}
        expect: [The Salt Road, Paper Boats, Low Tide]
      - {args: {author: Tom O'Dea}, datatables: *library, expect: [Winter Post]}
      - {args: {author: Nobody}, datatables: *library, expect: []}
