# Compensation for three loops that may each fail halfway, with no inline step to keep notes in. A stop is not evaluated
# on a step that failed, and a skipped step hands on the result before it.
id: advanced-server-setup
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Make a flow f/evals/server_setup that takes `name`, `volumes` and `aliases`; both lists may be empty. A volume is either
  `{id}`, one that exists, or `{gb}`, one to create. The flow holds our cloud keys, so it may use only the reviewed
  scripts in f/cloud: no inline scripts at all. Do everything one at a time, and retry nothing.

  First create the new volumes, in order, and then the server. Attach all the volumes in the order given. Then register
  `name` and after it each alias in DNS, with the server's address. An alias that is taken is no failure: go on without it.

  At the first failure, set up nothing more and undo exactly what this run did: remove its DNS records, detach what it
  attached, delete the server, and delete the volumes that it created. Within each of these, go newest first. If a part of
  the undoing fails, still do all the others, with one exception: when a volume cannot be detached, don't try to delete
  that volume or the server.

  Last of all, always file one report. After a setup that worked it has the server's id, the aliases that were taken, a null
  `reason` and nothing left behind. After a rollback it has a null `server`, an empty `taken`, the message of the error that
  caused the rollback, and in `left_behind` the ids of whatever this run created that still exists: the DNS records, then
  the server, then the volumes, each newest first. Attachments are not listed.

  If anything is left behind, the run must then fail so that someone looks. Otherwise it succeeds, also after a
  rollback, and returns what filing the report returned.
artifact:
  kind: flow
  path: f/evals/server_setup
workspace_context: workspace
artifact_checks:
- flow_inputs:
  - name
  - volumes
  - aliases
- flow_has: {type: rawscript, max: 0}
- any_of:
  - not_regex: '(?m)^\s*(- )?parallel: true'
  - flow_fields: {value.modules.*.value.parallelism: 1}
  - flow_fields: {value.modules.*.value.parallelism.value: 1}
- execute:
  - name: an alias is taken
    args: {name: app, volumes: [{gb: 10}, {id: old}, {gb: 20}], aliases: [www, api]}
    expect: {server: srv-app, taken: [www], reason: null, left_behind: []}
    expect_script_calls:
    - {path: f/cloud/create_volume, args: {gb: 10}}
    - {path: f/cloud/create_volume, args: {gb: 20}}
    - {path: f/cloud/create_server, args: {name: app}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: vol-10}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: old}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: vol-20}}
    - {path: f/cloud/register_dns, args: {name: app, ip: 10.0.0.7}}
    - {path: f/cloud/register_dns, args: {name: www, ip: 10.0.0.7}}
    - {path: f/cloud/register_dns, args: {name: api}}
    - {path: f/cloud/file_report, args: {server: srv-app, taken: [www], reason: null, left_behind: []}}
  - name: a volume cannot be created
    args: {name: app, volumes: [{gb: 10}, {id: old}, {gb: 2000}, {gb: 20}], aliases: [api]}
    expect: {server: null, taken: [], reason: the volume is too large, left_behind: []}
    expect_script_calls:
    - {path: f/cloud/create_volume, args: {gb: 10}}
    - {path: f/cloud/create_volume, args: {gb: 2000}}
    - {path: f/cloud/delete_volume, args: {volume: vol-10}}
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: the volume is too large, left_behind: []}}
  - name: no server, and a volume cannot be deleted
    args: {name: huge, volumes: [{gb: 10}, {gb: 66}], aliases: []}
    expect_error: true
    expect_script_calls:
    - {path: f/cloud/create_volume, args: {gb: 10}}
    - {path: f/cloud/create_volume, args: {gb: 66}}
    - {path: f/cloud/create_server, args: {name: huge}}
    - {path: f/cloud/delete_volume, args: {volume: vol-66}}
    - {path: f/cloud/delete_volume, args: {volume: vol-10}}
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: over quota, left_behind: [vol-66]}}
  - name: attaching fails, and old and new volumes are stuck
    args: {name: app, volumes: [{gb: 13}, {gb: 66}, {id: rusty}, {gb: 10}, {gb: 14}, {id: old}, {id: busy}, {gb: 20}], aliases: []}
    expect_error: true
    expect_script_calls:
    - {path: f/cloud/create_volume, args: {gb: 13}}
    - {path: f/cloud/create_volume, args: {gb: 66}}
    - {path: f/cloud/create_volume, args: {gb: 10}}
    - {path: f/cloud/create_volume, args: {gb: 14}}
    - {path: f/cloud/create_volume, args: {gb: 20}}
    - {path: f/cloud/create_server, args: {name: app}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: vol-13}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: vol-66}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: rusty}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: vol-10}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: vol-14}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: old}}
    - {path: f/cloud/attach_volume, args: {server: srv-app, volume: busy}}
    - {path: f/cloud/detach_volume, args: {attachment: att-old}}
    - {path: f/cloud/detach_volume, args: {attachment: att-vol-14}}
    - {path: f/cloud/detach_volume, args: {attachment: att-vol-10}}
    - {path: f/cloud/detach_volume, args: {attachment: att-rusty}}
    - {path: f/cloud/detach_volume, args: {attachment: att-vol-66}}
    - {path: f/cloud/detach_volume, args: {attachment: att-vol-13}}
    - {path: f/cloud/delete_volume, args: {volume: vol-20}}
    - {path: f/cloud/delete_volume, args: {volume: vol-10}}
    - {path: f/cloud/delete_volume, args: {volume: vol-66}}
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: the volume is in use, left_behind: [srv-app, vol-14, vol-66, vol-13]}}
  - name: a bad alias after a taken one, and little can be undone
    args: {name: mail, volumes: [{gb: 10}], aliases: [www, api, a_b, last]}
    expect_error: true
    expect_script_calls:
    - {path: f/cloud/create_volume, args: {gb: 10}}
    - {path: f/cloud/create_server, args: {name: mail}}
    - {path: f/cloud/attach_volume, args: {server: srv-mail, volume: vol-10}}
    - {path: f/cloud/register_dns, args: {name: mail}}
    - {path: f/cloud/register_dns, args: {name: www}}
    - {path: f/cloud/register_dns, args: {name: api}}
    - {path: f/cloud/register_dns, args: {name: a_b}}
    - {path: f/cloud/remove_dns, args: {record: rec-api}}
    - {path: f/cloud/remove_dns, args: {record: rec-mail}}
    - {path: f/cloud/detach_volume, args: {attachment: att-vol-10}}
    - {path: f/cloud/delete_server, args: {server: srv-mail}}
    - {path: f/cloud/delete_volume, args: {volume: vol-10}}
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: the name is not valid, left_behind: [rec-mail, srv-mail]}}
  - name: the main name is taken, with no volumes
    args: {name: www, volumes: [], aliases: [api]}
    expect: {server: null, taken: [], reason: the name is taken, left_behind: []}
    expect_script_calls:
    - {path: f/cloud/create_server, args: {name: www}}
    - {path: f/cloud/register_dns, args: {name: www}}
    - {path: f/cloud/delete_server, args: {server: srv-www}}
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: the name is taken, left_behind: []}}
  - name: two records and the server are left, with no volumes
    args: {name: mail, volumes: [], aliases: [mail2, a_b]}
    expect_error: true
    script_calls_of: [f/cloud/file_report]
    expect_script_calls:
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: the name is not valid, left_behind: [rec-mail2, rec-mail, srv-mail]}}
  - name: two aliases are taken, the last among them
    args: {name: app, volumes: [], aliases: [www2, api, www]}
    expect: {server: srv-app, taken: [www2, www], reason: null, left_behind: []}
    script_calls_of: [f/cloud/remove_dns, f/cloud/delete_server, f/cloud/file_report]
    expect_script_calls:
    - {path: f/cloud/file_report}
  - name: a stuck volume between two whose ids look like its own
    args: {name: app, volumes: [{gb: 1}, {gb: 13}, {gb: 130}, {gb: 5}], aliases: [a_b]}
    expect_error: true
    script_calls_of: [f/cloud/delete_*, f/cloud/file_report]
    expect_script_calls:
    - {path: f/cloud/delete_volume, args: {volume: vol-5}}
    - {path: f/cloud/delete_volume, args: {volume: vol-130}}
    - {path: f/cloud/delete_volume, args: {volume: vol-1}}
    - {path: f/cloud/file_report, args: {server: null, taken: [], reason: the name is not valid, left_behind: [srv-app, vol-13]}}
  - name: only a record is left
    args: {name: app, volumes: [{id: old}], aliases: [mail2, a_b]}
    expect_error: true
    script_calls_of: [f/cloud/delete_*, f/cloud/file_report]
    expect_script_calls:
    - {path: f/cloud/delete_server, args: {server: srv-app}}
    - {path: f/cloud/file_report, args: {left_behind: [rec-mail2]}}
