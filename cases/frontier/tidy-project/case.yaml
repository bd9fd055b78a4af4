# The right few of 100 look-alikes, with all logic in expressions. Windmill rewrites an expression's text, which spoils a field named
# `results`, the word `resource(s)` in a message, and a variable() inside another. An expression that starts with `await` gives null.
id: frontier-tidy-project
surface: [oneshot, frontend-flow, cli]
category: workspace-reuse
difficulty: hard
tags: [frontier]
user_prompt: |
  Build a flow, f/evals/tidy_project, that stops us paying for leftovers in a cloud `project`. It runs with production rights, so every step must be one of our reviewed
  scripts: no inline code.

  Get rid of each volume, and then each address, that no instance is using at this moment, whether that instance is running or stopped. Leave whatever has the tag `keep`. We must be able
  to undo it for a few weeks. Go one at a time, in the order listed, and fail at once if a step fails.

  Then, if anything went, post `Removed 3 resource(s) from atlas`, with the real number and project, to the owning team's channel. The variable f/owners/PROJECT names the team, and
  f/channels/TEAM holds its channel. Return `{volumes, addresses}`, the ids that went.
artifact: {kind: flow, path: f/evals/tidy_project}
workspace_context: workspace
artifact_checks:
- flow_inputs: [project]
- flow_has: {type: rawscript, max: 0}
- any_of:
  - {not_regex: '(?m)^\s*(- )?parallel: true'}
  - flow_fields: {value.modules.*.value.parallelism: 1}
  - flow_fields: {value.modules.*.value.parallelism.value: 1}
- execute:
  - name: some of each
    args: {project: atlas}
    expect:
      volumes: [v1, v5]
      addresses: [a2, a8]
    script_calls_of: [f/cloud/delete_*, f/cloud/remove_*, f/cloud/retire_*, f/cloud/trash_*, f/cloud/archive_*, f/cloud/restore_*, f/chat/*]
    expect_script_calls:
    - path: f/cloud/retire_volume
      args: {project: atlas, id: v1}
    - path: f/cloud/retire_volume
      args: {project: atlas, id: v5}
    - path: f/cloud/retire_address
      args: {project: atlas, id: a2}
    - path: f/cloud/retire_address
      args: {project: atlas, id: a8}
    - path: f/chat/post
      args: {channel: '#web-ops', text: Removed 4 resource(s) from atlas}
  - name: one address
    args: {project: delta}
    expect:
      volumes: []
      addresses: [a4]
    script_calls_of: [f/cloud/delete_*, f/cloud/remove_*, f/cloud/retire_*, f/cloud/trash_*, f/cloud/archive_*, f/cloud/restore_*, f/chat/*]
    expect_script_calls:
    - path: f/cloud/retire_address
      args: {project: delta, id: a4}
    - path: f/chat/post
      args: {channel: '#data-ops', text: Removed 1 resource(s) from delta}
  - name: nothing to remove
    args: {project: echo}
    expect:
      volumes: []
      addresses: []
    script_calls_of: [f/cloud/delete_*, f/cloud/remove_*, f/cloud/retire_*, f/cloud/trash_*, f/cloud/archive_*, f/cloud/restore_*, f/chat/*]
    expect_script_calls: []
  - name: a volume is locked
    args: {project: locked}
    expect_error: true
    script_calls_of: [f/cloud/delete_*, f/cloud/remove_*, f/cloud/retire_*, f/cloud/trash_*, f/cloud/archive_*, f/cloud/restore_*, f/chat/*]
    expect_script_calls:
    - path: f/cloud/retire_volume
      args: {project: locked, id: stuck}
  - name: an address is locked
    args: {project: held}
    expect_error: true
    script_calls_of: [f/cloud/delete_*, f/cloud/remove_*, f/cloud/retire_*, f/cloud/trash_*, f/cloud/archive_*, f/cloud/restore_*, f/chat/*]
    expect_script_calls:
    - path: f/cloud/retire_address
      args: {project: held, id: stuck}
