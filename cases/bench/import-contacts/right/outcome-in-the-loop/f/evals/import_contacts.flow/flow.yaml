summary: Import contacts into the CRM
schema:
  type: object
  required: [crm, csv]
  properties:
    crm: {type: object, format: resource-crm}
    csv: {type: string}
value:
  modules:
    - id: a
      summary: Parse the rows
      value:
        type: rawscript
        language: python3
        content: |
          def main(csv: str):
              return [line.split(",") for line in csv.splitlines()[1:] if line.strip()]
        input_transforms:
          csv: {type: javascript, expr: flow_input.csv}
    - id: b
      summary: Keep the first row of each email
      value:
        type: rawscript
        language: python3
        content: |
          def main(rows: list):
              names: dict = {}
              for name, email in rows:
                  names.setdefault(email.lower(), name)
              return [{"name": name, "email": email} for email, name in names.items()]
        input_transforms:
          rows: {type: javascript, expr: results.a}
    - id: c
      summary: Create each contact
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.b}
        parallel: false
        skip_failures: false
        modules:
          - id: d
            summary: Create the contact
            value:
              type: script
              path: f/crm/create_contact
              input_transforms:
                crm: {type: javascript, expr: flow_input.crm}
                name: {type: javascript, expr: flow_input.iter.value.name}
                email: {type: javascript, expr: flow_input.iter.value.email}
            continue_on_error: true
          - id: e
            summary: Note the outcome
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(id: number | null, email: string) {
                  return { id, email };
                }
              input_transforms:
                id: {type: javascript, expr: results.d.id}
                email: {type: javascript, expr: flow_input.iter.value.email}
    - id: f
      summary: Report the import
      value:
        type: rawscript
        language: python3
        content: |
          def main(outcomes: list):
              return {
                  "created": [outcome["id"] for outcome in outcomes if outcome["id"] is not None],
                  "rejected": [outcome["email"] for outcome in outcomes if outcome["id"] is None],
              }
        input_transforms:
          outcomes: {type: javascript, expr: results.c}
