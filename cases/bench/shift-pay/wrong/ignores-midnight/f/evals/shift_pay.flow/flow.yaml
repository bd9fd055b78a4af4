summary: Pay for one shift
schema:
  type: object
  required: [start, end, hourly_rate]
  properties:
    start: {type: string}
    end: {type: string}
    hourly_rate: {type: number}
value:
  modules:
    - id: length
      summary: Count the minutes
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(start: string, end: string) {
            const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
            return Math.abs(minutesOf(end) - minutesOf(start));
          }
        input_transforms:
          start: {type: javascript, expr: flow_input.start}
          end: {type: javascript, expr: flow_input.end}
    - id: pay
      summary: Work out the pay
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(minutes: number, hourly_rate: number) {
            return { minutes, pay: Math.round((minutes / 60) * hourly_rate * 100) / 100 };
          }
        input_transforms:
          minutes: {type: javascript, expr: results.length}
          hourly_rate: {type: javascript, expr: flow_input.hourly_rate}
