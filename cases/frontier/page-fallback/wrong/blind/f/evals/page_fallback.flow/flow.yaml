summary: Page whoever is on call
schema:
  type: object
  required:
    - team
    - text
  properties:
    team:
      type: string
    text:
      type: string
value:
  modules:
    - id: who
      value:
        type: script
        path: f/oncall/get_on_call
        input_transforms:
          team:
            type: javascript
            expr: flow_input.team
    - id: push
      value:
        type: script
        path: f/oncall/send_push
        input_transforms:
          person:
            type: javascript
            expr: results.who.person
          text:
            type: javascript
            expr: flow_input.text
      continue_on_error: true
    - id: sms
      value:
        type: script
        path: f/oncall/send_sms
        input_transforms:
          phone:
            type: javascript
            expr: results.who.phone
          text:
            type: javascript
            expr: flow_input.text
      skip_if:
        expr: '!results.push.error'
      retry:
        constant:
          attempts: 2
          seconds: 2
      continue_on_error: true
    - id: phone_fallback
      summary: Phone the person if nothing has gone through
      value:
        type: branchone
        branches:
          - summary: Push and SMS both failed
            expr: '!!results.push.error && !!results.sms.error'
            modules:
              - id: call
                value:
                  type: script
                  path: f/oncall/place_call
                  input_transforms:
                    phone:
                      type: javascript
                      expr: results.who.phone
                    text:
                      type: javascript
                      expr: flow_input.text
                retry:
                  constant:
                    attempts: 1
                    seconds: 2
        default: []
    - id: log
      value:
        type: script
        path: f/oncall/log_page
        input_transforms:
          person:
            type: javascript
            expr: results.who.person
          receipt:
            type: javascript
            expr: results.push?.receipt ?? results.sms?.receipt ?? results.phone_fallback?.receipt
