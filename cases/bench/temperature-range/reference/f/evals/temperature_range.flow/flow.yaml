summary: Range of temperatures in Celsius
schema:
  type: object
  required: [readings]
  properties:
    readings: {type: array, items: {type: number}}
value:
  modules:
    - id: convert
      summary: Convert to Celsius
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(readings: number[]) {
            return readings.map((f) => ((f - 32) * 5) / 9);
          }
        input_transforms:
          readings: {type: javascript, expr: flow_input.readings}
    - id: range
      summary: Find the range and the mean
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(celsius: number[]) {
            const mean = celsius.reduce((sum, c) => sum + c, 0) / celsius.length;
            return { min: Math.min(...celsius), max: Math.max(...celsius), mean };
          }
        input_transforms:
          celsius: {type: javascript, expr: results.convert}
