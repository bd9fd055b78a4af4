summary: Clean a pasted mailing list
schema:
  type: object
  required: [text]
  properties:
    text: {type: string}
value:
  modules:
    - id: split
      summary: Split into addresses
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(text: string) {
            return text.split(/[,;]/).map((part) => part.trim().toLowerCase());
          }
        input_transforms:
          text: {type: javascript, expr: flow_input.text}
    - id: unique
      summary: Remove duplicates and sort
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(addresses: string[]) {
            return [...new Set(addresses)].sort();
          }
        input_transforms:
          addresses: {type: javascript, expr: results.split}
