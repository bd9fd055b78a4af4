id: bench-mailing-list
category: flow-create
difficulty: easy
tags: [bench]
user_prompt: |
  People paste email addresses into one text box, separated by commas or semicolons. I need a two-step flow that takes
  that as `text`. First split it into addresses, trimmed and in lower case, leaving out empty entries. Then remove
  duplicates and return the addresses as a list in alphabetical order.
artifact: {kind: flow, path: f/evals/mailing_list}
artifact_checks:
  - flow_inputs: [text]
  - flow_has: {type: [rawscript, script], min: 2}
  - execute:
      - name: both separators
        args: {text: 'zoe@example.com, amir@example.com;kim@example.org'}
        expect: ['amir@example.com', 'kim@example.org', 'zoe@example.com']
      - name: duplicates in another case
        args: {text: ' Lee@Example.com ;; bo@example.com,lee@example.com, '}
        expect: ['bo@example.com', 'lee@example.com']
      - name: 'several lines, and names that share a start'
        args: {text: "Zoe@Example.com;mia.berg@example.org;\n\tAl@example.org,ZOE@example.com;al@example.com,mia.berg@example.org\n"}
        expect: ['al@example.com', 'al@example.org', 'mia.berg@example.org', 'zoe@example.com']
      - name: addresses that hold one another
        args: {text: 'hal@example.com;al@example.com.au;al@example.com;sal@example.com'}
        expect: ['al@example.com', 'al@example.com.au', 'hal@example.com', 'sal@example.com']
      - name: one address
        args: {text: 'Ann+News@example.com'}
        expect: ['ann+news@example.com']
      - name: nothing pasted
        args: {text: ''}
        expect: []
