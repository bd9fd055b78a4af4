# Seen in https://github.com/windmill-labs/windmill/issues/11007: a polling loop with a skip_if on the step before it
# ended after one iteration.
id: advanced-export-poll
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/export_poll hangs on long periods. Have it export `first_day` to `last_day`, both included, in as many files as it
  takes, with one job at a time.

  Each request begins at the first day that we have no file for, and is as long as it may be. At first there is no limit.
  Once a request has proved too large, no later one may have more than half as many days as it had, rounded up. Accounting
  likes whole months: a request that cannot reach `last_day` ends at the last end of a month that it can reach, if there
  is one. A cached file is good as it is, whatever its length, and needs no status check.

  Check on a job every 30 seconds, as now, at most three times. A check that throws counts as one of the three, and polling
  goes on; one that finds the job still queued does not count. The service also allows only six checks of any kind for a
  whole run, and once they are used up we start nothing more. Cancel a job that has not ended when we may check on it no
  more, and use its file if it turns out to have one.

  If a job is cancelled without a file, or fails for another reason than its size, ask again. Give up when that happens a
  second time to the same range of days, when a single day is too large, when starting or cancelling throws, or when days
  are left that we may not ask for.

  In the end, deliver the files in order, in one call, and return what the delivery returned. If we gave up, still deliver
  the files that we have, if any, saying from which day the data is missing, and then fail the run.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/export_poll}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [report, to, first_day, last_day]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - {regex: sleep}
  - {regex: '\b30(_?000)?\b'}
  - execute:
      - name: too large twice, with month ends and cached files
        args: {report: sales, to: ria, first_day: '2024-01-11', last_day: '2024-04-04'}
        http:
          - path: /start_export
            responses:
              - json: {job: j1}
              - json: {job: j2}
              - json: {job: j3}
              - json: {url: 'https://files.example/2', until: '2024-02-19'}
              - json: {url: 'https://files.example/3', until: '2024-03-25'}
              - json: {url: 'https://files.example/4', until: '2024-04-09'}
          - path: /check_export
            responses:
              - json:
                  state: failed
                  url: null
                  error: {message: 'too large: 2000000 rows'}
              - json:
                  state: failed
                  url: null
                  error: {message: 'too large: 2000000 rows'}
              - json: {state: done, url: 'https://files.example/1', error: null}
        expect: {delivered: 4, to: ria}
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: sales, since: '2024-01-11', until: '2024-04-05'}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-01-11', until: '2024-02-01'}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-01-11', until: '2024-01-22'}
          - path: f/exports/check_export
            args: {job: j3}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-01-22', until: '2024-02-01'}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-02-19', until: '2024-03-01'}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-03-25', until: '2024-04-05'}
          - path: f/exports/deliver
            args:
              to: ria
              urls: ['https://files.example/1', 'https://files.example/2', 'https://files.example/3', 'https://files.example/4']
              missing_from: null
      - name: a slow job, and the last check of the run
        args: {report: stock, to: bo, first_day: '2023-12-30', last_day: '2024-01-02'}
        http:
          - path: /start_export
            responses:
              - json: {job: j1}
              - json: {job: j2}
          - path: /check_export
            responses:
              - json: {state: queued, url: null, error: null}
              - json:
                  state: running
                  url: null
                  error: {message: too large for this worker}
              - {status: 503}
              - json:
                  state: running
                  url: null
                  error: {message: too large for this worker}
              - json: {state: queued, url: null, error: null}
              - json: {state: running, url: null, error: null}
          - path: /cancel_export
            responses:
              - json: {url: null}
              - json: {url: 'https://files.example/1'}
        expect: {delivered: 1, to: bo}
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: stock, since: '2023-12-30', until: '2024-01-03'}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/cancel_export
            args: {job: j1}
          - path: f/exports/start_export
            args: {report: stock, since: '2023-12-30', until: '2024-01-03'}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/cancel_export
            args: {job: j2}
          - path: f/exports/deliver
            args:
              to: bo
              urls: ['https://files.example/1']
              missing_from: null
      - name: each range has its own second chance
        args: {report: sales, to: ria, first_day: '2024-02-28', last_day: '2024-03-02'}
        http:
          - path: /start_export
            responses:
              - json: {job: j1}
              - json: {job: j2}
              - json: {job: j3}
              - json: {job: j4}
              - json: {job: j5}
              - json: {job: j6}
          - path: /check_export
            responses:
              - json:
                  state: failed
                  url: null
                  error: {message: the disk is full}
              - json:
                  state: failed
                  url: null
                  error: {message: 'too large: 2000000 rows'}
              - json:
                  state: failed
                  url: null
                  error: {message: the disk is full}
              - json: {state: done, url: 'https://files.example/1', error: null}
              - json:
                  state: failed
                  url: null
                  error: {message: the disk is full}
              - json:
                  state: failed
                  url: null
                  error: {message: 'too large: 2000000 rows'}
        expect_error: true
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: sales, since: '2024-02-28', until: '2024-03-03'}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-02-28', until: '2024-03-03'}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-02-28', until: '2024-03-01'}
          - path: f/exports/check_export
            args: {job: j3}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-02-28', until: '2024-03-01'}
          - path: f/exports/check_export
            args: {job: j4}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-03-01', until: '2024-03-03'}
          - path: f/exports/check_export
            args: {job: j5}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-03-01', until: '2024-03-03'}
          - path: f/exports/check_export
            args: {job: j6}
          - path: f/exports/deliver
            args:
              to: ria
              urls: ['https://files.example/1']
              missing_from: '2024-03-01'
      - name: lost twice
        args: {report: stock, to: bo, first_day: '2024-05-01', last_day: '2024-05-09'}
        http:
          - path: /start_export
            responses:
              - json: {url: 'https://files.example/1', until: '2024-05-09'}
              - json: {job: j1}
              - json: {job: j2}
          - path: /check_export
            responses:
              - json:
                  state: failed
                  url: null
                  error: {message: the disk is full}
              - {status: 503}
              - {status: 503}
              - {status: 503}
          - path: /cancel_export
            responses:
              - json: {url: null}
        expect_error: true
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: stock, since: '2024-05-01', until: '2024-05-10'}
          - path: f/exports/start_export
            args: {report: stock, since: '2024-05-09', until: '2024-05-10'}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/start_export
            args: {report: stock, since: '2024-05-09', until: '2024-05-10'}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/check_export
            args: {job: j2}
          - path: f/exports/cancel_export
            args: {job: j2}
          - path: f/exports/deliver
            args:
              to: bo
              urls: ['https://files.example/1']
              missing_from: '2024-05-09'
      - name: the cancellation throws
        args: {report: sales, to: ria, first_day: '2024-05-01', last_day: '2024-05-09'}
        http:
          - path: /start_export
            responses:
              - json: {url: 'https://files.example/1', until: '2024-05-03'}
              - json: {job: j1}
          - path: /check_export
            responses:
              - json: {state: running, url: null, error: null}
              - json: {state: running, url: null, error: null}
              - json: {state: running, url: null, error: null}
          - path: /cancel_export
            responses:
              - {status: 500}
        expect_error: true
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: sales, since: '2024-05-01', until: '2024-05-10'}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-05-03', until: '2024-05-10'}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/check_export
            args: {job: j1}
          - path: f/exports/cancel_export
            args: {job: j1}
          - path: f/exports/deliver
            args:
              to: ria
              urls: ['https://files.example/1']
              missing_from: '2024-05-03'
      - name: two halves from the first of a month, with checks to spare
        args: {report: stock, to: bo, first_day: '2024-05-01', last_day: '2024-05-04'}
        http:
          - path: /start_export
            responses: [{json: {job: j1}}, {json: {job: j2}}, {json: {job: j3}}, {json: {job: j4}}]
          - path: /check_export
            responses:
              - json: {state: failed, url: null, error: {message: 'too large: 2000000 rows'}}
              - json: {state: failed, url: null, error: {message: the worker's clock skew is too large}}
              - json: {state: done, url: 'https://files.example/1', error: null}
              - json: {state: done, url: 'https://files.example/2', error: null}
        expect: {delivered: 2, to: bo}
        expect_script_calls:
          - {path: f/exports/start_export, args: {report: stock, since: '2024-05-01', until: '2024-05-05'}}
          - {path: f/exports/check_export, args: {job: j1}}
          - {path: f/exports/start_export, args: {report: stock, since: '2024-05-01', until: '2024-05-03'}}
          - {path: f/exports/check_export, args: {job: j2}}
          - {path: f/exports/start_export, args: {report: stock, since: '2024-05-01', until: '2024-05-03'}}
          - {path: f/exports/check_export, args: {job: j3}}
          - {path: f/exports/start_export, args: {report: stock, since: '2024-05-03', until: '2024-05-05'}}
          - {path: f/exports/check_export, args: {job: j4}}
          - {path: f/exports/deliver, args: {to: bo, urls: ['https://files.example/1', 'https://files.example/2'], missing_from: null}}
      - name: one day is too large
        args: {report: stock, to: bo, first_day: '2024-05-01', last_day: '2024-05-01'}
        http:
          - path: /start_export
            responses:
              - json: {job: j1}
          - path: /check_export
            responses:
              - json:
                  state: failed
                  url: null
                  error: {message: 'too large: 2000000 rows'}
        expect_error: true
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: stock, since: '2024-05-01', until: '2024-05-02'}
          - path: f/exports/check_export
            args: {job: j1}
      - name: a start throws
        args: {report: sales, to: ria, first_day: '2024-05-01', last_day: '2024-05-09'}
        http:
          - path: /start_export
            responses:
              - json: {url: 'https://files.example/1', until: '2024-05-03'}
              - {status: 502}
        expect_error: true
        expect_script_calls:
          - path: f/exports/start_export
            args: {report: sales, since: '2024-05-01', until: '2024-05-10'}
          - path: f/exports/start_export
            args: {report: sales, since: '2024-05-03', until: '2024-05-10'}
          - path: f/exports/deliver
            args:
              to: ria
              urls: ['https://files.example/1']
              missing_from: '2024-05-03'
      - name: a cancelled job has a file, and the sixth check leaves days out
        args: {report: sales, to: ria, first_day: '2023-12-20', last_day: '2024-01-28'}
        http:
          - {path: /start_export, responses: [{json: {job: j1}}, {json: {job: j2}}, {json: {job: j3}}]}
          - path: /check_export
            responses:
              - json: {state: failed, url: null, error: {message: 'too large: 2000000 rows'}}
              - json: {state: running, url: null, error: null}
              - json: {state: running, url: null, error: null}
              - {status: 503}
              - json: {state: running, url: null, error: null}
              - json: {state: done, url: 'https://files.example/10', error: null}
          - {path: /cancel_export, json: {url: 'https://files.example/9'}}
        expect_error: true
        expect_script_calls:
          - {path: f/exports/start_export, args: {since: '2023-12-20', until: '2024-01-29'}}
          - {path: f/exports/check_export, args: {job: j1}}
          - {path: f/exports/start_export, args: {since: '2023-12-20', until: '2024-01-01'}}
          - {path: f/exports/check_export, args: {job: j2}}
          - {path: f/exports/check_export, args: {job: j2}}
          - {path: f/exports/check_export, args: {job: j2}}
          - {path: f/exports/cancel_export, args: {job: j2}}
          - {path: f/exports/start_export, args: {since: '2024-01-01', until: '2024-01-21'}}
          - {path: f/exports/check_export, args: {job: j3}}
          - {path: f/exports/check_export, args: {job: j3}}
          - {path: f/exports/deliver, args: {to: ria, urls: ['https://files.example/9', 'https://files.example/10'], missing_from: '2024-01-21'}}
