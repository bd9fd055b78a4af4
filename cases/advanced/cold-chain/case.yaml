# Seen in https://github.com/windmill-labs/windmill/issues/7663: a Python script's date input was not taken for a date.
# What Windmill converts, and which defaults it applies, depends on how the signature is written.
id: advanced-cold-chain
surface: [oneshot, frontend-script, cli]
category: script-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Write a Python script, f/evals/freezer_report, that finds when a freezer was out of range on one day. Its inputs:

  - `readings`: a list of `{at, celsius}` in any order. `at` is an ISO time with an offset. A reading whose `celsius` is null
    is to be ignored.
  - `day`: the day, in UTC. It should be a date field in the run form.
  - `low` and `high`: the allowed range, ends included. They are optional: -25 and -15. Our fridges use 0 and 8.
  - `min_minutes`: optional, 30.
  - `service_days`: an optional list of dates. On those days the report is empty.

  The monitoring system starts the script through the API, mostly with just `readings` and `day`.

  A reading holds until the next one, even from the day before, and the last holds to the end of the day. An excursion is an
  unbroken stretch out of range, cut to the day. Return those that then last at least `min_minutes`, earliest first, as
  `{start, minutes, worst}`. `start` is "HH:MM" in UTC, and `worst` is the temperature furthest outside the range among those that held
  during the cut stretch, the earlier one on a tie.
artifact: {kind: script, path: f/evals/freezer_report, language: python3}
artifact_checks:
  - regex: '\bday\s*:\s*(Optional\[)?(datetime\.)?date\b'
  - execute:
      - name: the defaults, at their bounds
        args:
          day: '2025-03-04'
          readings:
            - {at: '2025-03-04T12:00:00+02:00', celsius: -25.5}
            - {at: '2025-03-04T08:00:00Z', celsius: -14.5}
            - {at: '2025-03-04T08:10:00Z', celsius: null}
            - {at: '2025-03-04T08:30:00Z', celsius: -15}
            - {at: '2025-03-04T10:45:00Z', celsius: -25}
            - {at: '2025-03-04T11:00:00Z', celsius: -3}
            - {at: '2025-03-04T11:29:00Z', celsius: -20}
        expect: [{start: '08:00', minutes: 30, worst: -14.5}, {start: '10:00', minutes: 45, worst: -25.5}]
      - name: a fridge, across both midnights
        args:
          day: '2025-03-04'
          low: 0
          high: 8
          service_days: ['2025-03-03', '2025-03-05']
          readings:
            - {at: '2025-03-03T20:00:00Z', celsius: 30}
            - {at: '2025-03-03T23:00:00Z', celsius: 11}
            - {at: '2025-03-04T00:20:00Z', celsius: 9}
            - {at: '2025-03-04T00:40:00Z', celsius: 0}
            - {at: '2025-03-04T22:00:00Z', celsius: 10}
            - {at: '2025-03-05T00:30:00+02:00', celsius: -3}
            - {at: '2025-03-04T23:00:00Z', celsius: 11}
            - {at: '2025-03-05T00:00:00Z', celsius: 40}
            - {at: '2025-03-05T02:00:00Z', celsius: 4}
        expect: [{start: '00:00', minutes: 40, worst: 11}, {start: '22:00', minutes: 120, worst: -3}]
      - name: a high of 0, no least length, and an open end
        args:
          day: '2025-03-04'
          high: 0
          min_minutes: 0
          readings:
            - {at: '2025-03-03T23:00:00Z', celsius: 5}
            - {at: '2025-03-04T00:00:00Z', celsius: -1}
            - {at: '2025-03-04T23:55:00Z', celsius: 1}
        expect: [{start: '23:55', minutes: 5, worst: 1}]
      - name: a service day
        args: {day: '2025-03-04', low: 0, high: 8, service_days: ['2025-01-01', '2025-03-04'], readings: [{at: '2025-03-04T01:00:00Z', celsius: 20}]}
        expect: []
      - {name: no readings, args: {day: '2025-03-04', readings: []}, expect: []}
      - name: too short once cut to the day, and too cold
        args:
          day: '2025-03-04'
          readings:
            - {at: '2025-03-03T22:00:00Z', celsius: -5}
            - {at: '2025-03-04T00:20:00Z', celsius: -20}
            - {at: '2025-03-04T05:00:00Z', celsius: -26}
            - {at: '2025-03-04T05:20:00Z', celsius: -30}
            - {at: '2025-03-04T05:40:00Z', celsius: -14}
            - {at: '2025-03-04T06:00:00Z', celsius: -20}
            - {at: '2025-03-04T23:45:00Z', celsius: -5}
            - {at: '2025-03-05T03:00:00Z', celsius: -20}
        expect: [{start: '05:00', minutes: 60, worst: -30}]
follow_ups:
- user_prompt: |
    The auditors have new rules, and will check our report by hand, so it must be exact. They replace what I said about readings holding and about excursions.

    - A reading may name its `probe`; those without one are from one more probe. Between two successive readings of a probe that are at most two hours apart,
      its temperature moves in a straight line. At all other times that probe is silent. Null readings are still ignored.
    - At each moment, the freezer's temperature is the median of the probes that are not silent (the mean of the middle two, for an even number). It is unknown
      when all are silent, and throughout every service day. Unknown time is neither in range nor out of it. A single instant counts for nothing.
    - An excursion is over only when the freezer has been in range for 10 minutes in all since it was last out of range. Its length is its time out of range.
    - Report each excursion that has time out of range in the day, and whose whole length, on whatever days, is at least `min_minutes`. The three fields
      tell only of its time out of range in the day: `start` is when that begins, with the seconds dropped. Do not round `minutes` or `worst`.
    - A new optional input, `zone`, "UTC" by default, is the time zone of `day`, the service days and `start`.
  artifact_checks:
  - execute:
    - name: three probes that cross, and one that falls silent
      args:
        day: '2025-03-04'
        readings:
        - {probe: door, at: '2025-03-04T09:00:00Z', celsius: -8}
        - {probe: door, at: '2025-03-04T13:01:00Z', celsius: -3}
        - {probe: back, at: '2025-03-04T08:30:00Z', celsius: null}
        - {probe: back, at: '2025-03-04T11:30:00Z', celsius: -18.4}
        - {at: '2025-03-04T09:00:00Z', celsius: -22}
        - {probe: door, at: '2025-03-04T08:00:00Z', celsius: -20}
        - {probe: door, at: '2025-03-04T11:00:00Z', celsius: -20}
        - {probe: back, at: '2025-03-04T08:00:00Z', celsius: -6}
        - {probe: back, at: '2025-03-04T10:00:00Z', celsius: -18}
        - {at: '2025-03-04T07:00:00Z', celsius: -22}
        - {at: '2025-03-04T09:40:00Z', celsius: -21}
      expect:
      - {start: '08:25', minutes: 65.0, worst: -10.6667}
      tolerance: 0.01
    - name: limits that are met exactly
      args:
        day: '2025-03-04'
        low: 0
        high: 8
        readings:
        - {probe: a, at: '2025-03-04T01:30:00Z', celsius: 8.3}
        - {probe: a, at: '2025-03-04T01:45:30Z', celsius: 7.7}
        - {probe: a, at: '2025-03-04T06:00:00Z', celsius: 7.9}
        - {probe: b, at: '2025-03-04T06:00:00Z', celsius: 8.1}
        - {probe: b, at: '2025-03-04T07:10:00Z', celsius: 7.3}
        - {probe: b, at: '2025-03-04T12:20:00Z', celsius: -0.1}
        - {probe: b, at: '2025-03-04T12:50:00Z', celsius: 0}
        - {probe: b, at: '2025-03-04T13:19:00Z', celsius: -0.2}
        - {probe: b, at: '2025-03-04T14:00:00Z', celsius: 0.3}
        - {probe: a, at: '2025-03-04T01:00:00Z', celsius: 7.7}
        - {probe: a, at: '2025-03-04T01:45:00Z', celsius: 8.3}
        - {probe: a, at: '2025-03-04T03:00:00Z', celsius: 7.7}
        - {probe: a, at: '2025-03-04T07:00:00Z', celsius: 8.7}
        - {probe: b, at: '2025-03-04T07:00:00Z', celsius: 7.3}
        - {probe: b, at: '2025-03-04T12:00:00Z', celsius: 0.1}
        - {probe: b, at: '2025-03-04T12:40:00Z', celsius: 0}
        - {probe: b, at: '2025-03-04T13:00:00Z', celsius: -0.3}
        - {probe: b, at: '2025-03-04T13:20:00Z', celsius: 0}
      expect:
      - {start: '01:15', minutes: 30.25, worst: 8.3}
      - {start: '12:10', minutes: 30.0, worst: -0.1}
      - {start: '12:50', minutes: 30.0, worst: -0.3}
      tolerance: 0.01
    - name: short rests and a silence do not end it
      args:
        day: '2025-03-04'
        readings:
        - {at: '2025-03-04T02:10:00Z', celsius: -15}
        - {at: '2025-03-04T02:20:00Z', celsius: -11}
        - {at: '2025-03-04T02:27:00Z', celsius: -19}
        - {at: '2025-03-04T06:02:00Z', celsius: -25}
        - {at: '2025-03-04T06:20:00Z', celsius: -25}
        - {at: '2025-03-04T09:00:00Z', celsius: -20}
        - {at: '2025-03-04T09:40:00Z', celsius: -26}
        - {at: '2025-03-04T02:00:00Z', celsius: -12}
        - {at: '2025-03-04T02:16:00Z', celsius: -15}
        - {at: '2025-03-04T02:24:00Z', celsius: -19}
        - {at: '2025-03-04T06:00:00Z', celsius: -20}
        - {at: '2025-03-04T06:12:00Z', celsius: -29}
        - {at: '2025-03-04T06:26:00Z', celsius: -20}
        - {at: '2025-03-04T09:04:00Z', celsius: -25}
      expect:
      - {start: '02:00', minutes: 34.0, worst: -11.0}
      - {start: '09:04', minutes: 36.0, worst: -26.0}
      tolerance: 0.01
    - name: the short day of spring, after a service day
      args:
        day: '2025-03-30'
        zone: Europe/Berlin
        service_days: ['2025-03-29']
        readings:
        - {at: '2025-03-28T23:30:00Z', celsius: -2}
        - {at: '2025-03-29T23:05:00Z', celsius: -12}
        - {at: '2025-03-29T23:50:00Z', celsius: -18}
        - {at: '2025-03-30T01:30:00Z', celsius: -14}
        - {at: '2025-03-30T21:50:00Z', celsius: -16}
        - {at: '2025-03-28T22:30:00Z', celsius: -10}
        - {at: '2025-03-29T22:30:00Z', celsius: -5}
        - {at: '2025-03-29T23:10:00Z', celsius: -18}
        - {at: '2025-03-30T02:30:00+02:00', celsius: -16}
        - {at: '2025-03-30T02:30:00Z', celsius: -16}
        - {at: '2025-03-30T22:30:00Z', celsius: -8}
      expect:
      - {start: '00:00', minutes: 7.5, worst: -11.0}
      - {start: '03:00', minutes: 60.0, worst: -14.0}
      - {start: '23:55', minutes: 5.0, worst: -14.0}
      tolerance: 0.01
    - name: a service day adds no length
      args:
        day: '2025-03-05'
        service_days: ['2025-03-04']
        min_minutes: 20
        readings:
        - {at: '2025-03-05T00:10:00Z', celsius: -5}
        - {at: '2025-03-05T01:00:00Z', celsius: -25}
        - {at: '2025-03-05T05:20:00Z', celsius: -14}
        - {at: '2025-03-04T23:00:00Z', celsius: -5}
        - {at: '2025-03-05T00:20:00Z', celsius: -25}
        - {at: '2025-03-05T05:00:00Z', celsius: -15}
      expect:
      - {start: '05:00', minutes: 20.0, worst: -14.0}
      tolerance: 0.01
    - name: gaps and rests to the second, and other days' excursions
      args:
        day: '2025-03-04'
        service_days: ['2025-03-05']
        readings:
        - {at: '2025-03-03T10:00:00Z', celsius: -10}
        - {at: '2025-03-03T11:00:00Z', celsius: -15}
        - {at: '2025-03-03T12:00:00Z', celsius: -20}
        - {at: '2025-03-04T02:00:00Z', celsius: -10}
        - {at: '2025-03-04T02:20:00Z', celsius: -15}
        - {at: '2025-03-04T02:20:00Z', celsius: -15}
        - {at: '2025-03-04T02:29:59Z', celsius: -15}
        - {at: '2025-03-04T02:30:00Z', celsius: -12}
        - {at: '2025-03-04T02:44:59Z', celsius: -15}
        - {at: '2025-03-04T03:00:00Z', celsius: -20}
        - {at: '2025-03-04T06:00:00Z', celsius: -5}
        - {at: '2025-03-04T08:00:01Z', celsius: -5}
        - {at: '2025-03-04T23:40:00Z', celsius: -5}
        - {at: '2025-03-05T00:40:00Z', celsius: -5}
      expect:
      - {start: '02:00', minutes: 35.0, worst: -10.0}
      tolerance: 0.01
    - name: no readings
      args:
        day: '2025-03-04'
        readings: []
      expect: []
      tolerance: 0.01
    - name: a high of 0, no least length, a tie, and four probes
      args:
        day: '2025-03-04'
        low: -10
        high: 0
        min_minutes: 0
        readings:
          - {at: '2025-03-04T01:00:00Z', celsius: 0}
          - {at: '2025-03-04T01:02:00Z', celsius: 2}
          - {at: '2025-03-04T01:09:00Z', celsius: -12}
          - {at: '2025-03-04T01:11:00Z', celsius: -10}
          - {at: '2025-03-04T01:30:00Z', celsius: -10}
          - {probe: a, at: '2025-03-04T05:00:00Z', celsius: 30}
          - {probe: a, at: '2025-03-04T05:10:00Z', celsius: 30}
          - {probe: b, at: '2025-03-04T05:00:00Z', celsius: 4}
          - {probe: b, at: '2025-03-04T05:10:00Z', celsius: 4}
          - {probe: c, at: '2025-03-04T05:00:00Z', celsius: -20}
          - {probe: c, at: '2025-03-04T05:10:00Z', celsius: -20}
          - {probe: d, at: '2025-03-04T05:00:00Z', celsius: 1}
          - {probe: d, at: '2025-03-04T05:10:00Z', celsius: 1}
      expect: [{start: '01:00', minutes: 6, worst: 2}, {start: '05:00', minutes: 10, worst: 2.5}]
      tolerance: 0.01
