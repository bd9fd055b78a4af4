# The same bot, reached in two ways. Keep the one that fits your application.
targets:
  fn:
    command: [python3, bot.py]
  bot:                               # start it with: python3 bot.py --serve 8765
    http:
      url: ${BOT_URL}/chat
      # headers: {Authorization: "Bearer ${BOT_TOKEN}"}
      body: {messages: "{{ messages }}"}
    reply: data.answer
    tool_calls: data.tools
    context: data.passages

suites:
  smoke: {tags: [smoke], repeat: 2}

# judge: PROVIDER/NAME               # grades the cases that have a judge_rubric
