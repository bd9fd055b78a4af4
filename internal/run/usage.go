package run

// Usage counts tokens in buckets that do not overlap. Where usage is unknown, a *Usage is nil.
type Usage struct {
	Input      int64 `json:"input"`
	CacheRead  int64 `json:"cache_read"`
	CacheWrite int64 `json:"cache_write"`
	// Output includes reasoning.
	Output int64 `json:"output"`
}

// Prompt is all input, cached or not.
func (u Usage) Prompt() int64 {
	return u.Input + u.CacheRead + u.CacheWrite
}

// Plus adds two usages.
func (u Usage) Plus(other Usage) Usage {
	return Usage{u.Input + other.Input, u.CacheRead + other.CacheRead, u.CacheWrite + other.CacheWrite, u.Output + other.Output}
}

// Size counts the bytes of a message that are billed as tokens.
func (m Message) Size() int {
	size := len(m.Text) + len(m.Reasoning)
	for _, call := range m.ToolCalls {
		size += len(call.Name) + len(call.Arguments)
	}
	return size
}

// Rates are USD per million tokens.
type Rates struct {
	Input      float64 `json:"input"`
	CacheRead  float64 `json:"cache_read"`
	CacheWrite float64 `json:"cache_write"`
	Output     float64 `json:"output"`
}

// Price is what a model charges.
type Price struct {
	Rates
	// Tiers hold the rates for long prompts, in rising order.
	Tiers []PriceTier `json:"tiers,omitempty"`
}

// PriceTier applies to the whole of a call whose prompt has more than AboveTokens.
type PriceTier struct {
	AboveTokens int64 `json:"above_tokens"`
	Rates
}

// Cost prices one call in USD; nil means unknown. Tiers apply per request, so never pass it a sum of calls.
func (p *Price) Cost(usage *Usage) *float64 {
	if p == nil || usage == nil {
		return nil
	}
	rates := p.Rates
	for _, tier := range p.Tiers {
		if usage.Prompt() > tier.AboveTokens {
			rates = tier.Rates
		}
	}
	return new((float64(usage.Input)*rates.Input + float64(usage.CacheRead)*rates.CacheRead +
		float64(usage.CacheWrite)*rates.CacheWrite + float64(usage.Output)*rates.Output) / 1e6)
}

// AddCost adds two amounts. If either is unknown, so is the sum.
func AddCost(a, b *float64) *float64 {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}
