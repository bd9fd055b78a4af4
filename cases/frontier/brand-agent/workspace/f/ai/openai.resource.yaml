resource_type: openai
value: {api_key: sk-test}
