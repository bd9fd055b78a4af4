# Every key is optional. The providers openai, anthropic, gemini, deepseek, openrouter and ollama are built in.

suites:
  smoke: {tags: [smoke], repeat: 2}
  core: {tags: [core]}
  bench: {tags: [bench]}
  advanced: {tags: [advanced]}
  frontier: {tags: [frontier]}

# providers:
#   local:
#     api: openai-chat
#     base_url: http://127.0.0.1:8080/v1
#     api_key_env: LOCAL_API_KEY   # the variable's name; leave it out if the server needs no key
# prices:                          # USD per million tokens
#   - {model: local/m1, input: 3, output: 15}
# models:                          # a name for a model with parameters
#   - {name: m1-cold, model: local/m1, temperature: 0, max_output_tokens: 4000}
# judge: local/m1                  # grades the cases that have a judge_rubric
