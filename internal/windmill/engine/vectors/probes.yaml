# Each expect is what Windmill CE 1.788.0 answered, with errors in outline. f/v/echo has no steps, and so returns its inputs.
probes:
  - id: first-step-bad-iterator
    fact: "A first step whose iterator is no array, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: javascript, expr: "5"}, modules: [{id: b, value: {type: identity}}]}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: first-step-throwing-iterator
    fact: "A first step whose iterator throws, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: javascript, expr: null.x}, modules: [{id: b, value: {type: identity}}]}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: first-step-unknown-script
    fact: "A first step with an unknown path, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: script, path: f/vectors/gone}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: first-step-throwing-skip-if
    fact: "A first step whose skip_if throws, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, skip_if: {expr: null.x}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: first-step-mistake-unhandled
    fact: "A first step with an unknown path, and no failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: script, path: f/vectors/gone}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {error: "!Anyhow"}}
  - id: first-step-mistake-tolerated
    fact: "A first step with an unknown path, and continue_on_error."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: script, path: f/vectors/gone}, continue_on_error: true}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: true, result: "went on"}
  - id: first-step-mistake-in-iteration
    fact: "An iteration whose first step has an unknown path, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: script, path: f/vectors/gone}}, {id: c, value: {type: identity}}]}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: true, result: [{error: "!Anyhow"}, {error: "!Anyhow"}]}
  - id: first-step-mistake-in-subflow
    fact: "A sub-flow whose first step has an unknown path."
    deployed: true
    workspace: {flows: {f/v/sub: {value: {modules: [{id: b, value: {type: script, path: f/vectors/gone}}]}}}}
    flow:
      value:
        modules:
          - {id: s, value: {type: flow, path: f/v/sub}}
    expect: {success: false, result: {error: "!Anyhow"}}
  - id: later-throwing-iterator
    fact: "A later step whose iterator throws, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}}
          - {id: l, value: {type: forloopflow, iterator: {type: javascript, expr: null.x}, modules: [{id: b, value: {type: identity}}]}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: throwing-stop
    fact: "A stop_after_if that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, stop_after_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: throwing-stop-on-loop
    fact: "A loop's stop_after_if that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}]}, stop_after_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: true, result: "went on"}
    differs: "the server runs the failure module and then goes on with the loop; here the flow ends after the failure module"
  - id: throwing-stop-after-all
    fact: "A stop_after_all_iters_if that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}]}, stop_after_all_iters_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: throwing-stop-after-all-parallel
    fact: "A parallel loop's stop_after_all_iters_if that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}], parallel: true}, stop_after_all_iters_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: throwing-retry-if
    fact: "A retry_if that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}, retry: {constant: {attempts: 1, seconds: 0}, retry_if: {expr: null.x}}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: throwing-retry-if-tolerated
    fact: "A retry_if that throws, with continue_on_error."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}, retry: {constant: {attempts: 1, seconds: 0}, retry_if: {expr: null.x}}, continue_on_error: true}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {error: "!text"}}
  - id: throwing-sleep
    fact: "A sleep that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, sleep: {type: javascript, expr: null.x}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: sleep-of-text
    fact: "A sleep that is no number."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, sleep: {type: javascript, expr: "'5'"}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: throwing-timeout
    fact: "A timeout that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}}
          - {id: b, value: {type: rawscript, language: bash, content: "echo 1", input_transforms: {}}, timeout: {type: javascript, expr: null.x}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: throwing-parallelism
    fact: "A parallelism that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}}
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}], parallel: true, parallelism: {type: javascript, expr: null.x}}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: throwing-skip-expr
    fact: "A skip_expr that throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
        skip_expr: null.x
    expect: {success: false, result: {error: "!InternalError"}}
  - id: missing-reference-in-flow-env
    fact: "A reference in flow_env that leads nowhere."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: flow_env}}}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
        flow_env: {A: "$var:f/vectors/gone", B: 1}
    expect: {success: true, result: {v: {A: "$var:f/vectors/gone", B: 1}}}
  - id: disapproval-with-failure-module
    fact: "A disapproval, with a failure module."
    deployed: true
    approvals: [{reject: true}]
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, suspend: {required_events: 1}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: own-result-after-a-suspend
    fact: "After a suspend, JavaScript finds the suspended step's result under the waiting step's own id. A bare path finds the last iteration's."
    deployed: true
    approvals: [{payload: ann}, {payload: bo}]
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - id: l
            value:
              type: forloopflow
              iterator: {type: javascript, expr: "[1, 2]"}
              modules:
                - {id: a, value: {type: identity}, mock: {enabled: true, return_value: {who: nobody}}, suspend: {required_events: 1}}
                - id: b
                  value:
                    type: flow
                    path: f/v/echo
                    input_transforms:
                      who: {type: javascript, expr: "resume"}
                      script: {type: javascript, expr: "results.b?.who ?? 'none'"}
                      path: {type: javascript, expr: "results.b.who"}
    expect: {success: true, result: [{who: ann, script: nobody, path: null}, {who: bo, script: nobody, path: ann}]}
  - id: no-approval-with-failure-module
    fact: "An approval that never comes, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, suspend: {required_events: 1}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: suspend-after-tolerated-failure
    fact: "A suspend on a step that failed and was tolerated."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}, suspend: {required_events: 1}, continue_on_error: true}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: true, result: "went on"}
  - id: tolerated-parallel-loop
    fact: "continue_on_error on a parallel loop that failed."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], parallel: true, skip_failures: false}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: tolerated-parallel-branches
    fact: "continue_on_error on parallel branches that failed."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: branchall, parallel: true, branches: [{modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], skip_failure: false}, {modules: [{id: c, value: {type: identity}, mock: {enabled: true, return_value: 1}}], skip_failure: false}]}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: tolerated-sequential-branches
    fact: "continue_on_error on sequential branches that failed."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: branchall, parallel: false, branches: [{modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], skip_failure: false}, {modules: [{id: c, value: {type: identity}, mock: {enabled: true, return_value: 1}}], skip_failure: false}]}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: true, result: {v: [{error: "!ExecutionErr"}]}}
  - id: tolerated-branchone
    fact: "continue_on_error on a branchone that failed."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: branchone, branches: [], default: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}]}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: true, result: {v: {error: "!ExecutionErr"}}}
  - id: early-stop-error-retried
    fact: "retry on a step whose stop has an error_message."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "n=$(($(cat shared/n 2>/dev/null || echo 0) + 1))\necho $n > shared/n\necho $n\n", input_transforms: {}}, retry: {constant: {attempts: 1, seconds: 0}}, stop_after_if: {expr: "result === '1'", skip_if_stopped: false, error_message: why}}
          - {id: z, value: {type: identity}}
        same_worker: true
    expect: {success: false, result: {error: "!EarlyStopError"}}
  - id: retry-on-loop
    fact: "retry on a loop whose second iteration fails once."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2, 3]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "n=$(($(cat shared/n 2>/dev/null || echo 0) + 1))\necho $n > shared/n\necho $n\n[ $n != 2 ]", input_transforms: {}}}, {id: c, value: {type: identity}}], skip_failures: false}, retry: {constant: {attempts: 1, seconds: 0}}}
        same_worker: true
    expect: {success: true, result: ["3", "4", "5"]}
  - id: retry-on-branchone
    fact: "retry on a branchone whose step fails once."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: branchone, branches: [], default: [{id: b, value: {type: rawscript, language: bash, content: "n=$(($(cat shared/n 2>/dev/null || echo 0) + 1))\necho $n > shared/n\necho $n\n[ $n != 1 ]", input_transforms: {}}}]}, retry: {constant: {attempts: 1, seconds: 0}}}
        same_worker: true
    expect: {success: true, result: "2"}
  - id: retry-on-branchall
    fact: "retry on sequential branches, the second of which fails once."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: branchall, parallel: false, branches: [{modules: [{id: b, value: {type: rawscript, language: bash, content: "n=$(($(cat shared/n 2>/dev/null || echo 0) + 1))\necho $n > shared/n\necho $n\n", input_transforms: {}}}], skip_failure: false}, {modules: [{id: c, value: {type: rawscript, language: bash, content: "n=$(($(cat shared/n 2>/dev/null || echo 0) + 1))\necho $n > shared/n\necho $n\n[ $n != 2 ]", input_transforms: {}}}], skip_failure: false}]}, retry: {constant: {attempts: 1, seconds: 0}}}
        same_worker: true
    expect: {success: true, result: ["3", "4"]}
  - id: retry-on-parallel-loop
    fact: "retry on a parallel loop that fails."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], parallel: true, skip_failures: false}, retry: {constant: {attempts: 1, seconds: 0}}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: [{error: "!ExecutionErr"}]}
  - id: timeout-on-branch
    fact: "timeout on a branchone whose step outlasts it."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: branchone, branches: [], default: [{id: b, value: {type: rawscript, language: bash, content: "sleep 2; echo done", input_transforms: {}}}]}, timeout: {type: static, value: 1}}
    expect: {success: true, result: done}
  - id: timeout-on-subflow
    fact: "timeout on a sub-flow step that outlasts it."
    deployed: true
    workspace: {flows: {f/v/sub: {value: {modules: [{id: b, value: {type: rawscript, language: bash, content: "sleep 2; echo done", input_transforms: {}}}]}}}}
    flow:
      value:
        modules:
          - {id: s, value: {type: flow, path: f/v/sub}, timeout: {type: static, value: 1}}
    expect: {success: true, result: done}
  - id: timeout-on-shortcut-loop
    fact: "timeout on a loop whose one script outlasts it."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "sleep 30; echo done", input_transforms: {}}}]}, timeout: {type: static, value: 1}}
    expect: {success: true, result: [{error: "!ExecutionErr"}]}
  - id: step-id-in-shortcut
    fact: "error.step_id in a loop without child flows."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}]}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: error.step_id}}}}
    expect: {success: true, result: {v: l}}
  - id: subflow-recovers
    fact: "A sub-flow's failure module returns recover."
    deployed: true
    workspace: {flows: {f/v/sub: {value: {modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: {recover: true}}}}}, f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: s, value: {type: flow, path: f/v/sub}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: encrypted-reference
    fact: "An $encrypted: argument that nothing encrypted."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "v=\"$1\"\necho \"$v\"", input_transforms: {v: {type: static, value: "$encrypted:AAAA"}}}}
    expect: {success: false, result: {error: "!ExecutionErr"}}
  - id: key-order-of-arguments
    fact: "The order of an argument's keys."
    deployed: true
    args: {o: {zz: 1, b: 2, aaa: 3, a: 4}}
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "Object.keys(flow_input.o).join()"}}}}
    expect: {success: true, result: {v: "a,b,zz,aaa"}}
  - id: key-order-of-results
    fact: "The order of a result's keys, in the next step and a later one."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "echo '{\"zz\": 1, \"b\": 2, \"aaa\": 3, \"a\": 4}' > result.json", input_transforms: {}}}
          - {id: b, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "Object.keys(previous_result).join()"}}}}
          - {id: c, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.b.v, Object.keys(results.a).join()]"}}}}
    expect: {success: true, result: {v: ["zz,b,aaa,a", "a,b,zz,aaa"]}}
  - id: key-order-in-scripts
    fact: "The order of keys that a script is given."
    deployed: true
    workspace: {resources: [{path: f/v/r, resource_type: any, value: {zz: 1, b: 2, aaa: 3, a: 4}}]}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: python3, content: "def main(fixed, made, res): return [','.join(o) for o in (fixed, made, res)]", input_transforms: {fixed: {type: static, value: {zz: 1, b: 2, aaa: 3, a: 4}}, made: {type: javascript, expr: "({zz: 1, b: 2, aaa: 3, a: 4})"}, res: {type: static, value: "$res:f/v/r"}}}}
    expect: {success: true, result: ["a,b,zz,aaa", "a,b,zz,aaa", "a,b,zz,aaa"]}
  - id: key-order-in-expressions
    fact: "The order of keys in a resource, flow_env and an iteration's value."
    deployed: true
    workspace: {resources: [{path: f/v/r, resource_type: any, value: {zz: 1, b: 2, aaa: 3, a: 4}}], flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: javascript, expr: "[{zz: 1, b: 2}]"}, modules: [{id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[resource('f/v/r'), flow_env.O, flow_input.iter.value, flow_input.iter].map(o => Object.keys(o).join())"}}}}]}}
        flow_env: {O: {zz: 1, b: 2, aaa: 3, a: 4}}
    expect: {success: true, result: [{v: ["a,b,zz,aaa", "a,b,zz,aaa", "b,zz", "index,value"]}]}
  - id: number-spelling
    fact: "How a number's spelling reaches a script."
    deployed: true
    args: {m: 2.0}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "echo '{\"n\": [1.0, 1e2, 1.50, 9007199254740993]}' > result.json", input_transforms: {}}}
          - {id: b, value: {type: rawscript, language: python3, content: "def main(n, m): return repr([n, m])", input_transforms: {"n": {type: javascript, expr: results.a.n}, m: {type: javascript, expr: flow_input.m}}}}
    expect: {success: true, result: "[[1.0, 100, 1.5, 9007199254740993], 2.0]"}
  - id: expression-globals
    fact: "The names that an expression has."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "['btoa', 'atob', 'console', 'structuredClone', 'URL', 'TextEncoder', 'setTimeout', 'performance', 'queueMicrotask', 'Iterator', 'WeakRef'].filter(name => name in globalThis)"}}}}
    expect: {success: true, result: {v: [performance, queueMicrotask, Iterator, WeakRef]}}
    differs: "goja has no performance, queueMicrotask or WeakRef"
  - id: expression-methods
    fact: "Newer methods in an expression."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[Object.groupBy, Map.groupBy, [].toSorted, [].findLast, [].at, ''.replaceAll, Object.hasOwn, new Set().union, Array.fromAsync, Promise.withResolvers, [].values().map].map(f => typeof f)"}}}}
    expect: {success: true, result: {v: [function, function, function, function, function, function, function, function, function, function, function]}}
    differs: "goja has no Array.fromAsync"
  - id: expression-dates
    fact: "Dates in an expression."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[new Date(0).toLocaleDateString(), new Date(0).toDateString(), +new Date('2024-03-05 10:00'), +new Date('March 5, 2024'), +new Date('2024/03/05'), +new Date('2024-02-30'), +new Date('05.03.2024')]"}}}}
    expect: {success: true, result: {v: ["01/01/1970", "Thu Jan 01 1970", 1709632800000, 1709596800000, 1709596800000, 1709251200000, 1714694400000]}}
  - id: expression-numbers
    fact: "Numbers in an expression."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[(1.005).toFixed(2), (2.5).toFixed(0), (0.5).toFixed(0), 0.1 + 0.2, String(1e21), 1 / 0, -0]"}}}}
    expect: {success: true, result: {v: ["1.00", "3", "1", 0.30000000000000004, "1e+21", null, 0]}}
  - id: typescript-binding
    fact: "How TypeScript's parameters are bound."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bun, content: "export function main(d: Date, e: Date) { return [d.getUTCFullYear(), e] }", input_transforms: {d: {type: static, value: "2024-02-03T00:00:00Z"}}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: bun, content: "export const main = (n: number) => n ?? 'unbound'", input_transforms: {"n": {type: static, value: 1}}}, continue_on_error: true}
          - {id: c, value: {type: rawscript, language: bun, content: "export function main({ n }: { n: number }) { return n }", input_transforms: {"n": {type: static, value: 1}}}, continue_on_error: true}
          - {id: d, value: {type: rawscript, language: bun, content: "export default function main(n: number) { return n }", input_transforms: {"n": {type: static, value: 1}}}, continue_on_error: true}
          - {id: e, value: {type: rawscript, language: bun, content: "function main(n: number) { return n }\nexport { main }", input_transforms: {"n": {type: static, value: 1}}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b, results.c, results.d, results.e]"}}}}
    expect: {success: true, result: {v: [[2024, null], unbound, {error: "!TypeError"}, {error: "!Error"}, 1]}}
  - id: typescript-results
    fact: "What TypeScript's results become."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bun, content: "export function main() { return [undefined, 10n ** 20n, new Map([[1, 2]]), new Date(0), NaN, { u: undefined }] }", input_transforms: {}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: bun, content: "export async function* main() { yield 'a\\n'; yield 'b' }", input_transforms: {}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b]"}}}}
    expect: {success: true, result: {v: [[null, "100000000000000000000", {}, "1970-01-01T00:00:00.000Z", null, {u: null}], "a\nb"]}}
  - id: typescript-failures
    fact: "How TypeScript fails."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bun, content: "export function main() { throw 'text' }", input_transforms: {}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: bun, content: "function main() {}", input_transforms: {}}, continue_on_error: true}
          - {id: c, value: {type: rawscript, language: bun, content: "throw new TypeError('early')\nexport function main() {}", input_transforms: {}}, continue_on_error: true}
          - {id: d, value: {type: rawscript, language: bun, content: "export function main() { process.exit(4) }", input_transforms: {}}, continue_on_error: true}
          - {id: e, value: {type: rawscript, language: bun, content: "export function main() { process.exit(0) }", input_transforms: {}}, continue_on_error: true}
          - {id: f, value: {type: rawscript, language: bun, content: "export function main() { throw { message: 'plain' } }", input_transforms: {}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b, results.c, results.d, results.e, results.f]"}}}}
    expect: {success: true, result: {v: [{error: {extra: {"0": t, "1": e, "2": x, "3": t, length: 4}, step_id: a}}, {error: "!Error"}, {error: "!ExecutionErr"}, {error: "!ExecutionErr"}, {error: "!InternalErr"}, {error: {message: plain, step_id: f}}]}}
  - id: python-binding
    fact: "How Python's parameters are bound."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: python3, content: "def main(a=1, **more): return [a, more]", input_transforms: {x: {type: static, value: 9}}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: python3, content: "from datetime import date, datetime\ndef main(b: bytes, t: datetime, d: date): return [b.decode(), t.hour, str(t.tzinfo), d.day]", input_transforms: {b: {type: static, value: "aGk="}, t: {type: static, value: "2024-02-03T04:05:06.000Z"}, d: {type: static, value: "2024-02-03"}}}, continue_on_error: true}
          - {id: c, value: {type: rawscript, language: python3, content: "def main(*, a): return a", input_transforms: {a: {type: static, value: 1}}}, continue_on_error: true}
          - {id: e, value: {type: rawscript, language: python3, content: "def main(a: float, b: int): return repr([a, b])", input_transforms: {a: {type: static, value: 1}, b: {type: static, value: "2"}}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b, results.c, results.e]"}}}}
    expect: {success: true, result: {v: [[1, {x: 9}], [hi, 4, UTC, 3], {error: "!TypeError"}, "[1, '2']"]}}
  - id: python-results
    fact: "What Python's results become."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: python3, content: "def main(): return {'n': float('nan'), 'i': [float('-inf'), 'NaN'], 'b': b'hi', 's': {1}, 'deep': [b'x'], 1: (2,)}", input_transforms: {}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: python3, content: "def main():\n    yield 'a\\n'\n    yield 'b'", input_transforms: {}}, continue_on_error: true}
          - {id: c, value: {type: rawscript, language: python3, content: "def main(): return {1}", input_transforms: {}}, continue_on_error: true}
          - {id: d, value: {type: rawscript, language: python3, content: "def main(): return range(2)", input_transforms: {}}, continue_on_error: true}
          - {id: e, value: {type: rawscript, language: python3, content: "def main(): return 'to Infinity, or NaN, and on'", input_transforms: {}}, continue_on_error: true}
          - {id: f, value: {type: rawscript, language: python3, content: "import decimal\ndef main(): return [decimal.Decimal('1.10')]", input_transforms: {}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b, results.c, results.d, results.e, results.f]"}}}}
    expect: {success: true, result: {v: [{"1": [2], b: "aGk=", deep: ["b'x'"], i: [null, NaN], "n": null, s: "{1}"}, "a\nb", "{1}", "range(0, 2)", "to Infinity, or NaN, and on", ["1.10"]]}}
  - id: python-failures
    fact: "How Python fails."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: python3, content: "def main(): raise KeyError('k')", input_transforms: {}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: python3, content: "raise KeyError('early')\ndef main(): pass", input_transforms: {}}, continue_on_error: true}
          - {id: c, value: {type: rawscript, language: python3, content: "import sys\ndef main(): sys.exit(3)", input_transforms: {}}, continue_on_error: true}
          - {id: d, value: {type: rawscript, language: python3, content: "def other(): pass", input_transforms: {}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b, results.c, results.d]"}}}}
    expect: {success: true, result: {v: [{error: "!KeyError"}, {error: "!ExecutionErr"}, {error: "!SystemExit"}, {error: "!AttributeError"}]}}
  - id: bash-results
    fact: "What bash's results become."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "a=\"$1\"\nb=\"${2:-none}\"\nc=\"$3\"\nd=\"$4\"\necho \" $a|$b|$c|$d \"", input_transforms: {a: {type: static, value: "x y"}, c: {type: static, value: null}, d: {type: static, value: {k: [1, 2]}}}}}
          - {id: b, value: {type: rawscript, language: bash, content: "true", input_transforms: {}}}
          - {id: c, value: {type: rawscript, language: bash, content: "echo yes > result.out", input_transforms: {}}}
          - {id: d, value: {type: rawscript, language: bash, content: "echo '{' > result.json", input_transforms: {}}, continue_on_error: true}
          - {id: e, value: {type: rawscript, language: bash, content: "echo last; echo", input_transforms: {}}}
          - {id: f, value: {type: rawscript, language: bash, content: "false | true; echo on", input_transforms: {}}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b, results.c, results.d, results.e, results.f]"}}}}
    expect: {success: true, result: {v: ["x y|none|null|{\"k\":[1,2]}", "", "yes\n", {error: "!InternalErr"}, "", "on"]}}
  - id: workspace-imports
    fact: "Scripts import the workspace's."
    deployed: true
    workspace: {scripts: [{path: f/lib/two, language: bun, content: "export const two = 2"}, {path: f/lib/three, language: python3, content: "three = 3"}], flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bun, content: "import { two } from '/f/lib/two.ts'\nimport { two as again } from '../../lib/two'\nexport function main() { return two + again }", input_transforms: {}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: python3, content: "from f.lib.three import three\ndef main(): return three", input_transforms: {}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b]"}}}}
    expect: {success: true, result: {v: [4, 3]}}
  - id: script-environment
    fact: "The paths in a step's environment."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}
          - {id: b, value: {type: branchone, branches: [], default: [{id: c, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}]}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.c]"}}}}
    expect: {success: true, result: {v: ["f/vectors/main/a f/vectors/main f/vectors/main/a_user", "f/vectors/main/branchone-0/c f/vectors/main/branchone-0 f/vectors/main/branchone-0/c_user"]}}
  - id: client-calls
    fact: "Windmill's client reads and writes variables and state, and runs scripts."
    deployed: true
    workspace: {scripts: [{path: f/v/hi, language: bash, content: "echo hi"}], resources: [{path: f/v/r, resource_type: any, value: {k: "$var:f/v/new"}}]}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bun, content: "import * as wmill from 'windmill-client'\nexport async function main() {\n  await wmill.setVariable('f/v/new', 'made')\n  const before = await wmill.getState()\n  await wmill.setState(1)\n  return [await wmill.getVariable('f/v/' + 'new'), before, await wmill.getState(), await wmill.runScriptByPath('f/v/hi', {})]\n}", input_transforms: {}}, continue_on_error: true}
          - {id: b, value: {type: rawscript, language: python3, content: "import wmill\ndef main(v): return [v, wmill.get_resource('f/v/r'), wmill.get_resource('f/v/gone', none_if_undefined=True)]", input_transforms: {v: {type: javascript, expr: results.a}}}, continue_on_error: true}
    expect: {success: true, result: [[made, null, 1, hi], {k: made}, null]}
  - id: first-step-bad-iterator-unhandled
    fact: "A first step whose iterator is no array."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: javascript, expr: "5"}, modules: [{id: b, value: {type: identity}}]}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {error: "!Anyhow"}}
  - id: first-step-throwing-iterator-unhandled
    fact: "A first step whose iterator throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: javascript, expr: null.x}, modules: [{id: b, value: {type: identity}}]}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {error: "!Anyhow"}}
  - id: first-step-throwing-skip-if-unhandled
    fact: "A first step whose skip_if throws."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, skip_if: {expr: null.x}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {error: "!Anyhow"}}
  - id: mistake-after-approval
    fact: "An unknown path in the step after a suspend, with a failure module."
    deployed: true
    approvals: [{payload: 1}]
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, suspend: {required_events: 1}}
          - {id: b, value: {type: script, path: f/vectors/gone}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: mistake-after-sleep
    fact: "An unknown path in the step after a sleep, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, sleep: {type: static, value: 5}}
          - {id: b, value: {type: script, path: f/vectors/gone}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: mistake-after-preprocessor
    fact: "An unknown path in the step after the preprocessor, with a failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: b, value: {type: script, path: f/vectors/gone}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
        preprocessor_module: {id: preprocessor, value: {type: rawscript, language: bun, content: "export function preprocessor() { return {} }", input_transforms: {}}}
    expect: {success: false, result: handled}
  - id: throwing-stop-seen
    fact: "What a failure module sees of a stop_after_if that throws."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, stop_after_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[typeof previous_result.error, results.a]"}}}}
    expect: {success: false, result: {v: [string, {error: "!text"}]}}
  - id: throwing-stop-tolerated
    fact: "A stop_after_if that throws, with continue_on_error."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, stop_after_if: {expr: null.x, skip_if_stopped: false}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "typeof previous_result.error"}}}}
    expect: {success: false, result: {error: "!text"}}
  - id: throwing-stop-retried
    fact: "A stop_after_if that throws once, with retry."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bash, content: "n=$(($(cat shared/n 2>/dev/null || echo 0) + 1))\necho $n > shared/n\necho $n\n", input_transforms: {}}, retry: {constant: {attempts: 1, seconds: 0}}, stop_after_if: {expr: "result === '1' && null.x", skip_if_stopped: false}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
        same_worker: true
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: handled}}
    expect: {success: false, result: handled}
  - id: throwing-stop-on-loop-slots
    fact: "The slots of a loop whose stop_after_if throws."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}]}, stop_after_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: false, result: {error: "!text"}}
  - id: throwing-stop-on-strict-loop
    fact: "A loop that skips no failure, and whose stop_after_if throws."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}], skip_failures: false}, stop_after_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: false, result: {v: [1]}}
    differs: "the server's failure module sees the loop's slots; here it sees the error"
  - id: throwing-stop-after-all-unhandled
    fact: "A stop_after_all_iters_if that throws, and no failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}]}, stop_after_all_iters_if: {expr: null.x, skip_if_stopped: false}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {error: "!EarlyStopError"}}
  - id: throwing-skip-expr-unhandled
    fact: "A skip_expr that throws, and no failure module."
    deployed: true
    flow:
      value:
        modules:
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        skip_expr: null.x
    expect: {success: false, result: {error: "!Anyhow"}}
  - id: one-missing-reference-in-flow-env
    fact: "One of two references in flow_env leads nowhere."
    deployed: true
    workspace: {variables: [{path: f/v/x, value: found}], flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: flow_env}}}}
        flow_env: {A: "$var:f/v/gone", B: "$var:f/v/x"}
    expect: {success: true, result: {v: {A: "$var:f/v/gone", B: "$var:f/v/x"}}}
  - id: disapproval-tolerated
    fact: "A disapproval, with continue_on_error on both steps."
    deployed: true
    approvals: [{reject: true}]
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, suspend: {required_events: 1}, continue_on_error: true}
          - {id: b, value: {type: identity}, mock: {enabled: true, return_value: 2}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: false, result: {error: "!SuspendedDisapproved"}}
  - id: disapproval-recovered
    fact: "A disapproval, with a failure module that recovers."
    deployed: true
    approvals: [{reject: true}]
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}, suspend: {required_events: 1}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
        failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: {recover: true}}}
    expect: {success: true, result: {recover: true}}
  - id: disapproval-seen-by-failure-module
    fact: "After a disapproval, the failure module reads the suspended step, the step that waited, and the answers."
    deployed: true
    approvals: [{payload: 1}, {reject: true}]
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 7}, suspend: {required_events: 2}}
          - {id: b, value: {type: identity}, mock: {enabled: true, return_value: 8}}
        failure_module: {id: failure, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.b?.error?.name, resumes, approvers]"}}}}
    expect: {success: false, result: {v: [7, SuspendedDisapproved, [], []]}}
  - id: disapproval-among-the-answers
    fact: "With continue_on_disapprove_timeout, a disapproval is among the answers, ahead of its error."
    deployed: true
    approvals: [{payload: 1}, {reject: true}]
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 7}, suspend: {required_events: 2, continue_on_disapprove_timeout: true}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[resumes.map(r => r?.error?.name ?? r), approvers]"}}}}
    expect: {success: true, result: {v: [[1, null, SuspendedDisapproved], [anonymous, anonymous]]}}
  - id: tolerated-parallel-loop-last
    fact: "continue_on_error on a parallel loop that failed as the last step."
    deployed: true
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], parallel: true, skip_failures: false}, continue_on_error: true}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: subflow-recovers-unhandled
    fact: "A sub-flow's failure module returns recover, and the parent has none."
    deployed: true
    workspace: {flows: {f/v/sub: {value: {modules: [{id: b, value: {type: rawscript, language: bash, content: "exit 1", input_transforms: {}}}], failure_module: {id: failure, value: {type: identity}, mock: {enabled: true, return_value: {recover: true}}}}}}}
    flow:
      value:
        modules:
          - {id: s, value: {type: flow, path: f/v/sub}}
          - {id: z, value: {type: identity}, mock: {enabled: true, return_value: "went on"}}
    expect: {success: false, result: {recover: true}}
  - id: subflow-trailing-suspend
    fact: "A suspend on a sub-flow's last step."
    deployed: true
    workspace: {flows: {f/v/sub: {value: {modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}, suspend: {required_events: 1}}]}}}}
    flow:
      value:
        modules:
          - {id: s, value: {type: flow, path: f/v/sub}}
    expect: {success: false, result: {error: "!SuspendedTimedOut"}}
  - id: same-worker-parallel
    fact: "same_worker with two parallel iterations."
    deployed: true
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}}
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1, 2]}, modules: [{id: b, value: {type: identity}, mock: {enabled: true, return_value: 1}}], parallel: true}}
        same_worker: true
    expect: {success: false, result: {error: "!InternalError"}}
  - id: step-id-of-throwing-input
    fact: "The error of an input that throws."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}}
          - {id: b, value: {type: rawscript, language: bash, content: "true", input_transforms: {v: {type: javascript, expr: null.x}}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[error.name, error.step_id]"}}}}
    expect: {success: true, result: {v: [ExecutionErr, null]}}
  - id: step-id-of-missing-reference
    fact: "The error of a reference that leads nowhere."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: identity}, mock: {enabled: true, return_value: 1}}
          - {id: b, value: {type: rawscript, language: bash, content: "true", input_transforms: {v: {type: static, value: "$var:f/v/gone"}}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[error.name, error.step_id]"}}}}
    expect: {success: true, result: {v: [ExecutionErr, b]}}
  - id: child-flow-paths
    fact: "The paths in the environment of steps inside loops and branches."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: b, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}]}}
          - {id: c, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: x, value: {type: identity}}, {id: d, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}]}}
          - {id: e, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: "y", value: {type: identity}}, {id: f, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}], parallel: true}}
          - {id: g, value: {type: branchall, parallel: true, branches: [{modules: [{id: h, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}], skip_failure: false}]}}
          - {id: i, value: {type: branchone, default: [], branches: [{expr: "true", modules: [{id: j, value: {type: rawscript, language: bash, content: "echo \"$WM_JOB_PATH $WM_FLOW_PATH $WM_STATE_PATH\"", input_transforms: {}}}]}]}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.c, results.e, results.g, results.i]"}}}}
    expect: {success: true, result: {v: [["f/vectors/main/loop-0 f/vectors/main f/vectors/main/a_user"], ["f/vectors/main/loop-0/d f/vectors/main/loop-0 f/vectors/main/loop-0/d_user"], ["f/vectors/main/forloop-0/f f/vectors/main/forloop-0 f/vectors/main/forloop-0/f_user"], ["f/vectors/main/branchall-0/h f/vectors/main/branchall-0 f/vectors/main/branchall-0/h_user"], "f/vectors/main/branchone-1/j f/vectors/main/branchone-1 f/vectors/main/branchone-1/j_user"]}}
  - id: relative-import-in-child
    fact: "A relative import in a step inside a branch."
    deployed: true
    workspace: {scripts: [{path: f/lib/two, language: bun, content: "export const two = 2"}, {path: f/lib/three, language: python3, content: "three = 3"}], flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: branchone, branches: [], default: [{id: b, value: {type: rawscript, language: bun, content: "import { two } from '../../lib/two'\nexport function main() { return two }", input_transforms: {}}, continue_on_error: true}]}}
          - {id: c, value: {type: branchone, branches: [], default: [{id: d, value: {type: rawscript, language: python3, content: "from ...lib.three import three\ndef main(): return three", input_transforms: {}}, continue_on_error: true}]}}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.a, results.c]"}}}}
    expect: {success: true, result: {v: [2, 3]}}
  - id: key-order-of-slots
    fact: "The order of keys in a loop's slots, a sub-flow's result and a mock."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: l, value: {type: forloopflow, iterator: {type: static, value: [1]}, modules: [{id: a, value: {type: rawscript, language: bash, content: "echo '{\"zz\": 1, \"b\": 2, \"aaa\": 3, \"a\": 4}' > result.json", input_transforms: {}}}]}}
          - {id: b, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "Object.keys(previous_result[0]).join()"}}}}
          - {id: c, value: {type: identity}, mock: {enabled: true, return_value: {zz: 1, b: 2, aaa: 3, a: 4}}}
          - {id: d, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: "[results.b.v, Object.keys(previous_result).join()]"}}}}
    expect: {success: true, result: {v: ["a,b,zz,aaa", "a,b,zz,aaa"]}}
  - id: nul-in-result
    fact: "A result with a NUL, which PostgreSQL cannot store."
    deployed: true
    workspace: {flows: {f/v/echo: {value: {modules: []}}}}
    flow:
      value:
        modules:
          - {id: a, value: {type: rawscript, language: bun, content: "export function main() { return 'a\\u0000b' }", input_transforms: {}}, continue_on_error: true}
          - {id: z, value: {type: flow, path: f/v/echo, input_transforms: {v: {type: javascript, expr: previous_result}}}}
    expect: {success: false, result: {error: "!InternalError"}}
  - id: stop-error-in-loop
    fact: "A stop with an error_message ends a sequential loop even when it skips failures; the flow goes on after the loop."
    deployed: true
    args: {"items": [1, -2, 3]}
    flow:
      value:
        modules:
          - {"id": "each", "value": {"type": "forloopflow", "iterator": {"type": "javascript", "expr": "flow_input.items"}, "modules": [{"id": "check", "value": {"type": "rawscript", "language": "bun", "content": "export async function main(v: number) { return { v } }", "input_transforms": {"v": {"type": "javascript", "expr": "flow_input.iter.value"}}}, "stop_after_if": {"expr": "result.v < 0", "skip_if_stopped": false, "error_message": "negative amount"}}, {"id": "use", "value": {"type": "rawscript", "language": "bun", "content": "export async function main(v: number) { return v * 100 }", "input_transforms": {"v": {"type": "javascript", "expr": "results.check.v"}}}}], "skip_failures": true}}
          - {"id": "out", "value": {"type": "rawscript", "language": "bun", "content": "export async function main(r: any) {\n  return { r };\n}\n", "input_transforms": {"r": {"type": "javascript", "expr": "results.each.map(r => r?.error ? r.error.name + ':' + r.error.message : r)"}}}}
    expect: {"success": true, "result": {"r": [100, "EarlyStopError:negative amount"]}}
  - id: stop-error-branchall
    fact: "A stop with an error_message in a sequential branchall with skip_failure ends the whole flow, as a success, with the slots so far."
    deployed: true
    args: {}
    flow:
      value:
        modules:
          - {"id": "each", "value": {"type": "branchall", "branches": [{"skip_failure": true, "modules": [{"id": "check", "value": {"type": "rawscript", "language": "bun", "content": "export async function main() { return 1 }", "input_transforms": {}}, "stop_after_if": {"expr": "true", "skip_if_stopped": false, "error_message": "no"}}]}, {"skip_failure": true, "modules": [{"id": "b", "value": {"type": "rawscript", "language": "bun", "content": "export async function main() { return 2 }", "input_transforms": {}}}]}], "parallel": false}}
          - {"id": "out", "value": {"type": "rawscript", "language": "bun", "content": "export async function main(r: any) {\n  return { r };\n}\n", "input_transforms": {"r": {"type": "javascript", "expr": "results.each.map(r => r?.error ? r.error.name + ':' + r.error.message : r)"}}}}
    expect: {"success": true, "result": [{"error": {"name": "EarlyStopError", "message": "no"}}]}
  - id: preprocessor-event
    fact: "A deployed flow's preprocessor is given event = {kind: 'webhook', body: ARGS, ...}, or wm_trigger, when it declares that parameter."
    deployed: true
    args: {"order": {"id": 5}}
    flow:
      value:
        modules:
          - {"id": "out", "value": {"type": "rawscript", "language": "bun", "content": "export async function main(fi: any) {\n  return { fi };\n}\n", "input_transforms": {"fi": {"type": "javascript", "expr": "flow_input"}}}}
        preprocessor_module: {"id": "preprocessor", "value": {"type": "rawscript", "language": "bun", "content": "export async function preprocessor(event: any) { return { kind: event?.kind ?? null, id: event?.body?.order?.id ?? null, keys: Object.keys(event ?? {}).sort() } }", "input_transforms": {}}}
    expect: {"success": true, "result": {"fi": {"id": 5, "keys": ["body", "headers", "kind", "query", "raw_string"], "kind": "webhook"}}}
