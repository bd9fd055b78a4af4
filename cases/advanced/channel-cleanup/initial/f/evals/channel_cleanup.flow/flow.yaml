summary: Archive a channel
schema:
  type: object
  required: [channel]
  properties:
    channel: {type: string}
value:
  modules:
    - id: messages
      value:
        type: script
        path: f/chat/list_messages
        input_transforms:
          channel: {type: javascript, expr: flow_input.channel}
    - id: archive
      value:
        type: script
        path: f/chat/archive_messages
        input_transforms:
          channel: {type: javascript, expr: flow_input.channel}
          messages: {type: javascript, expr: results.messages}
