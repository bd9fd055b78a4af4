id: double
surface: [cli, frontend-script]
user_prompt: Make f/evals/double double its input.
artifact: {kind: script, path: f/evals/double, language: bun}
initial_state: initial
workspace_context: ../_shop
chat_context: {scripts: [f/shop/price]}
artifact_checks:
  - execute: {args: {n: 21}, expect: 42}
  - {skill_used: write-script-bun, before_first_edit: true}
  - {tool_used: edit_code, surface: frontend-script}
