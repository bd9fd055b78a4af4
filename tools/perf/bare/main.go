// Command bare is the least that the benchmark's work can cost: goroutines, a client library and buffered lines, with
// no queue, retry or durability. It reads work.json, writes results.jsonl and prints its counts.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sashabaranov/go-openai"
	"golang.org/x/sync/errgroup"
)

type work struct {
	BaseURL             string `json:"base_url"`
	System              string
	Cases               []struct{ ID, Prompt, Contains, Pattern string }
	Repeat, Concurrency int
}

type record struct {
	Case       string `json:"case"`
	Repetition int    `json:"repetition"`
	Passed     bool   `json:"passed"`
	Reply      string `json:"reply"`
	Input      int    `json:"input"`
	Output     int    `json:"output"`
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var w work
	data, err := os.ReadFile("work.json")
	if err := errors.Join(err, json.Unmarshal(data, &w)); err != nil {
		return err
	}
	file, err := os.Create("results.jsonl")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	var mu sync.Mutex
	counts := map[bool]int{}
	err = w.each(func(r record) error {
		mu.Lock()
		defer mu.Unlock()
		counts[r.Passed]++
		return json.NewEncoder(out).Encode(r)
	})
	if err := errors.Join(err, out.Flush(), file.Close()); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]int{"pass": counts[true], "fail": counts[false]})
}

func (w work) each(store func(record) error) error {
	config := openai.DefaultConfig("dummy")
	config.BaseURL, config.HTTPClient = w.BaseURL, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: w.Concurrency}}
	client := openai.NewClientWithConfig(config)
	patterns := make([]*regexp.Regexp, len(w.Cases))
	for i, c := range w.Cases {
		patterns[i] = regexp.MustCompile(c.Pattern)
	}
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(context.Background())
	for range w.Concurrency {
		group.Go(func() error {
			for n := int(taken.Add(1)) - 1; n < len(w.Cases)*w.Repeat; n = int(taken.Add(1)) - 1 {
				c := w.Cases[n%len(w.Cases)]
				response, err := client.CreateChatCompletion(ctx, openai.ChatCompletionRequest{Model: "m", Messages: []openai.ChatCompletionMessage{
					{Role: openai.ChatMessageRoleSystem, Content: w.System}, {Role: openai.ChatMessageRoleUser, Content: c.Prompt},
				}})
				if err != nil {
					return err
				}
				reply := response.Choices[0].Message.Content
				contains, matches := strings.Contains(reply, c.Contains), patterns[n%len(w.Cases)].MatchString(reply)
				if err := store(record{c.ID, n/len(w.Cases) + 1, contains && matches, reply, response.Usage.PromptTokens, response.Usage.CompletionTokens}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
