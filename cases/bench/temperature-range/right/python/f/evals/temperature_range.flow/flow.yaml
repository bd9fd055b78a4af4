summary: Range of temperatures in Celsius
schema:
  type: object
  required: [readings]
  properties:
    readings: {type: array, items: {type: number}}
value:
  modules:
    - id: a
      summary: Convert to Celsius
      value:
        type: rawscript
        language: python3
        content: |
          def main(values: list):
              return {"celsius": [(f - 32) / 1.8 for f in values]}
        input_transforms:
          values: {type: javascript, expr: flow_input.readings}
    - id: b
      summary: Summarise
      value:
        type: rawscript
        language: python3
        content: |
          def main(values: list):
              return {"min": min(values), "max": max(values), "mean": sum(values) / len(values)}
        input_transforms:
          values: {type: javascript, expr: previous_result.celsius}
