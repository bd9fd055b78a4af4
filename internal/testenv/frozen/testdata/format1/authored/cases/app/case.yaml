id: app
surface: [cli, frontend-app]
user_prompt: Build the app f/evals/notes.
artifact: {kind: app, path: f/evals/notes}
initial_state: initial
chat_context: {files: [index.tsx], runnables: [count], tables: [main/notes]}
artifact_checks:
  - app_runnables: [count]
  - app_runnables: {min: 1}
  - app_tables: {has: [main/notes], min: 1, max: 1}
  - execute:
      runnable: count
      expect: 1
      datatables:
        main:
          seed_file: seed.sql
          seed: INSERT INTO notes VALUES ('old')
          prepare: INSERT INTO notes VALUES ('new')
          expect: [{query: SELECT text FROM notes, rows: [{text: new}, {text: old}], any_order: true}]
