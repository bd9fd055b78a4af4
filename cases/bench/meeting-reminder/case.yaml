id: bench-meeting-reminder
category: flow-create
difficulty: medium
tags: [bench]
user_prompt: |
  I'd like a flow that reminds the Slack channel `#team` of a meeting. It takes `title`, `lead_minutes`, and two ISO
  8601 times, `starts_at` and `now`. Use `now` in place of the clock, so that we can replay old runs.

  1. Work out when the reminder is due, `lead_minutes` before the start, as Unix time in seconds.
  2. Add a branch step. If that is later than `now`, have Slack post the reminder at that time (Slack takes Unix
     seconds too). If not, post it right away. The text is `Coming up: ` followed by the title.
  3. Return `{remind_at, response}`: the time from step 1, and what the Slack script returned.

  Use hub scripts and our Slack resource.
artifact: {kind: flow, path: f/evals/meeting_reminder}
workspace_context: ../_accounts
artifact_checks:
  - flow_inputs: [title, lead_minutes, starts_at, now]
  - flow_has: {type: branchone}
  - uses: [hub/900101/slack/send_message_to_channel, hub/900103/slack/schedule_message_to_channel, f/team/slack]
  - execute:
      - name: tomorrow
        args: {title: Planning, starts_at: '2025-03-04T10:00:00Z', lead_minutes: 15, now: '2025-03-03T16:00:00Z'}
        expect:
          remind_at: 1741081500
          response: {ok: true, channel: '#team', text: 'Coming up: Planning', scheduled: true, post_at: 1741081500}
        expect_script_calls: &scheduled [{path: hub/900103/slack/schedule_message_to_channel, args: {slack: '$res:f/team/slack'}}]
      - name: already due
        args: {title: Demo, starts_at: '2025-03-03T16:10:00Z', lead_minutes: 30, now: '2025-03-03T16:00:00Z'}
        expect: {remind_at: 1741016400, response: {ok: true, channel: '#team', text: 'Coming up: Demo'}}
        expect_script_calls: &posted [{path: hub/900101/slack/send_message_to_channel, args: {slack: '$res:f/team/slack'}}]
      - name: 'due this second, in another zone'
        args: {title: Retro, starts_at: '2025-06-02T14:05:00+02:00', lead_minutes: 5, now: '2025-06-02T12:00:00Z'}
        expect: {remind_at: 1748865600, response: {ok: true, channel: '#team', text: 'Coming up: Retro'}}
        expect_script_calls: *posted
      - name: 'due in a second, with no lead'
        args: {title: 'Q3 review: "sales"', starts_at: '2025-06-02T12:00:01Z', lead_minutes: 0, now: '2025-06-02T14:00:00+02:00'}
        expect:
          remind_at: 1748865601
          response: {ok: true, channel: '#team', text: 'Coming up: Q3 review: "sales"', scheduled: true, post_at: 1748865601}
        expect_script_calls: *scheduled
      - name: 'already begun, with a lead of over a day'
        args: {title: offsite, starts_at: '2025-06-01T09:00:00-05:30', lead_minutes: 1530, now: '2025-06-01T10:00:00-05:30'}
        expect: {remind_at: 1748696400, response: {ok: true, channel: '#team', text: 'Coming up: offsite'}}
        expect_script_calls: *posted
      - name: 'due on a leap day, in times with milliseconds'
        args: {title: Launch, starts_at: '2024-03-01T00:10:00.000Z', lead_minutes: 20, now: '2024-02-29T23:49:59.400Z'}
        expect:
          remind_at: 1709250600
          response: {ok: true, channel: '#team', text: 'Coming up: Launch', scheduled: true, post_at: 1709250600}
        expect_script_calls: *scheduled
