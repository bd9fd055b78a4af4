agents:
  tiny: {command: [./agent, "{prompt}"], api: openai-chat}
prices:
  - {model: builtin/reference, input: 3, output: 15}
languages: [bun]
packages: {npm: [zod@4.1.12]}
