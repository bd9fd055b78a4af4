id: bench-release-news
category: flow-create
difficulty: medium
tags: [bench]
user_prompt: |
  Create a flow that announces a release. Its inputs are `tag`, like `v2.1.0` or `v2.1.0-beta.3`, and `changes`, a
  list of short texts.

  1. Drop the leading v to get the version, and write the announcement, like `2.1.0 is out: faster search; dark mode`.
     A version with a hyphen is a prerelease.
  2. Use a branch step: prereleases go to our testers in the Discord channel with the id `884213`, and everything else
     to the Slack channel `#releases`.
  3. Return `{version, prerelease, delivery}`, where `prerelease` is true or false and `delivery` is the result of the
     script that posted.

  Post with hub scripts, using the resources we have for those two services.
artifact: {kind: flow, path: f/evals/release_news}
workspace_context: ../_accounts
artifact_checks:
  - flow_inputs: [tag, changes]
  - flow_has: {type: branchone}
  - uses:
      - hub/900101/slack/send_message_to_channel
      - hub/900201/discord/send_message_to_channel
      - f/team/slack
      - f/team/discord
  - execute:
      - name: a stable release
        args: {tag: v1.4.0, changes: [CSV export, fewer crashes]}
        expect:
          version: '1.4.0'
          prerelease: false
          delivery: {ok: true, channel: '#releases', text: '1.4.0 is out: CSV export; fewer crashes'}
      - name: a preview
        args: {tag: v2.0.0-preview.1, changes: [new editor]}
        expect:
          version: '2.0.0-preview.1'
          prerelease: true
          delivery: {channel_id: '884213', content: '2.0.0-preview.1 is out: new editor'}
      - name: a hyphen in a change
        args: {tag: v1.4.1, changes: [sign-in fix]}
        expect:
          version: '1.4.1'
          prerelease: false
          delivery: {ok: true, channel: '#releases', text: '1.4.1 is out: sign-in fix'}
