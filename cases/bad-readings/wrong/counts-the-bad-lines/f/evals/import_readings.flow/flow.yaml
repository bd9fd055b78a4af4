summary: Import meter readings
schema:
  type: object
  required: [lines]
  properties:
    lines: {type: array, items: {type: string}}
value:
  modules:
    - id: each
      summary: Read each line
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.lines}
        skip_failures: true
        modules:
          - id: parse
            summary: Parse one line
            value:
              type: rawscript
              language: python3
              content: '!inline parse.inline_script.py'
              input_transforms:
                line: {type: javascript, expr: flow_input.iter.value}
    - id: sum
      summary: Add up the readings
      value:
        type: rawscript
        language: python3
        content: '!inline sum.inline_script.py'
        input_transforms:
          readings: {type: javascript, expr: results.each}
