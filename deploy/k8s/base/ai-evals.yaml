# The workers' settings. A built-in provider is served once its key is in the Secret `provider-keys`.
# Put your own providers and agents here, as in the project's ai-evals.yaml.
providers: {}
