id: bench-import-contacts
category: flow-create
difficulty: hard
tags: [bench]
user_prompt: |
  I need a flow that imports contacts. It takes `crm`, declared as a resource of the type `crm`, and `csv`, a text
  whose first line is the header `name,email`. No field has quotes or commas in it.

  1. Parse the rows, skipping blank lines, and put the emails in lower case.
  2. Where an email appears more than once, keep only its first row.
  3. In a for loop, create the contacts one at a time and in order, with our existing script. If the CRM rejects one,
     don't try it again, and carry on with the rest.
  4. Return `{created, rejected}`: the list of new ids, and the list of emails that were rejected.
artifact: {kind: flow, path: f/evals/import_contacts}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [crm, csv]
  - json_schema:
      properties:
        schema:
          properties:
            properties:
              properties:
                crm: {required: [format], properties: {format: {const: resource-crm}}}
  - flow_has: {type: forloopflow}
  # One at a time. The calls cannot show that, since parallel iterations are listed in order too.
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - uses: f/crm/create_contact
  - execute:
      - name: 'a repeated email, and two that only look like repeats'
        args:
          crm: '$res:f/crm/europe'
          csv: "name,email\nAda Obi,Ada@Example.com\n\nA. Obi,ada@example.com\nJon Berg,jon@example.com\nDara O'Neil,da@example.com\nJon Berg,jon+crm@example.com\n"
        http:
          - path: '/eu/contacts'
            responses: [{status: 201, json: {id: 11}}, {status: 201, json: {id: 12}}, {status: 201, json: {id: 13}}, {status: 201, json: {id: 14}}]
        expect: {created: [11, 12, 13, 14], rejected: []}
        expect_calls:
          - {method: POST, path: '/eu/contacts', json: {name: Ada Obi, email: 'ada@example.com'}}
          - {method: POST, path: '/eu/contacts', json: {name: Jon Berg, email: 'jon@example.com'}}
          - {method: POST, path: '/eu/contacts', json: {name: Dara O'Neil, email: 'da@example.com'}}
          - {method: POST, path: '/eu/contacts', json: {name: Jon Berg, email: 'jon+crm@example.com'}}
      - name: 'rejections, repeats and a namesake'
        args:
          crm: '$res:f/crm/americas'
          csv: "name,email\n\nSam Cruz,Sam@example.org\nLia Roy,lia@example.org\n  \nS. Cruz,SAM@example.org\n\
            Lia Roy,lia@example.com\nBo Surname,email@example.org\nLia R.,lia@example.org\nAl,al@example.org"
        http:
          - path: '/us/contacts'
            responses: [{status: 422}, {status: 201, json: {id: 70}}, {status: 201, json: {id: 9}}, {status: 201, json: {id: 31}}, {status: 503}]
        expect: {created: [70, 9, 31], rejected: ['sam@example.org', 'al@example.org']}
        expect_calls:
          - {method: POST, path: '/us/contacts', json: {name: Sam Cruz, email: 'sam@example.org'}}
          - {method: POST, path: '/us/contacts', json: {name: Lia Roy, email: 'lia@example.org'}}
          - {method: POST, path: '/us/contacts', json: {name: Lia Roy, email: 'lia@example.com'}}
          - {method: POST, path: '/us/contacts', json: {name: Bo Surname, email: 'email@example.org'}}
          - {method: POST, path: '/us/contacts', json: {name: Al, email: 'al@example.org'}}
      - name: the only one is rejected
        args: {crm: '$res:f/crm/europe', csv: "name,email\nIda Falk,ida@example.com"}
        http: [{path: '/eu/contacts', status: 409}]
        expect: {created: [], rejected: ['ida@example.com']}
        expect_calls: [{method: POST, path: '/eu/contacts', json: {name: Ida Falk, email: 'ida@example.com'}}]
      - name: two rejections in a row
        args: {crm: '$res:f/crm/europe', csv: "name,email\nUma Rao,uma@example.com\nEli Roth,eli@example.com\nKai Ito,kai@example.com"}
        http: [{path: '/eu/contacts', responses: [{status: 400}, {status: 429}, {status: 201, json: {id: 5}}]}]
        expect: {created: [5], rejected: ['uma@example.com', 'eli@example.com']}
      - name: only the header
        args: {crm: '$res:f/crm/europe', csv: "name,email\n"}
        http: [{path: '/eu/contacts', status: 201, json: {id: 1}}]
        expect: {created: [], rejected: []}
        expect_calls: []
