package provider_test

import "aievals/internal/model/provider"

func init() { provider.AddAPIs(provider.OpenAIChat, provider.OpenAIResponses, provider.Anthropic) }
