description: Our OpenAI account
resource_type: openai
value:
  api_key: not-a-real-key
