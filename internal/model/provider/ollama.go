package provider

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// checkPromptWasRead catches Ollama, which drops what does not fit its context and says nothing. Only its count of the
// prompt's tokens shows it: that is the size of a context, or smaller than any tokenizer could make it.
func (e Endpoint) checkPromptWasRead(model run.Model, body []byte, usage *run.Usage) *run.Fault {
	const smallestContext, usualLettersPerToken, mostLettersPerToken = 2048, 3, 6
	if usage == nil || model.Provider != "ollama" && !strings.Contains(e.BaseURL, ":11434") {
		return nil
	}
	read, letters := usage.Prompt(), lettersIn(gjson.ParseBytes(body))
	// A context is a power of two. Ollama fills it, perhaps less a token for the reply, or keeps half and two tokens more.
	filled := slices.ContainsFunc([]int64{read, read + 1, read - 2}, func(size int64) bool { return size >= smallestContext && size&(size-1) == 0 })
	if letters > smallestContext*usualLettersPerToken && (letters > read*mostLettersPerToken || filled && letters > read*usualLettersPerToken) {
		return run.Faultf(run.ClassBadRequest,
			"Ollama read only %d tokens of a prompt of %d letters and digits: raise OLLAMA_CONTEXT_LENGTH on its server", read, letters)
	}
	return nil
}

// lettersIn counts the letters and digits of the texts in a request that every chat template shows to the model.
func lettersIn(value gjson.Result) (count int64) {
	value.ForEach(func(key, item gjson.Result) bool {
		if item.Type == gjson.JSON {
			count += lettersIn(item)
		} else if slices.Contains([]string{"content", "text", "system", "instructions", "output"}, key.Str) {
			for _, r := range item.Str {
				if unicode.IsLetter(r) || unicode.IsDigit(r) {
					count++
				}
			}
		}
		return true
	})
	return count
}
