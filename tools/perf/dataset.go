package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

func init() {
	register(row{name: "dataset", title: "A templated data set, beside the same cases written out", order: 8, measure: measureDataset})
}

// The template fills three values of each row, one of them through a string method.
const datasetCase = `dataset: _rows.jsonl
user_prompt: "Write script {{ number }}, which {{ task }}."
category: "{{ topic }}"
artifact_checks:
  - contains: "{{ answer.split('#### ')[1] }}"
  - regex: '` + pattern + `'
`

// measureDataset gives each attempt a row of its own, since repeats would spread the cost of a template thin.
func measureDataset(ctx context.Context, b *bench, r *result) error {
	const plain, templated, task = "plain cases", "data set", "takes the items of an order and returns their total with tax"
	w := b.instant(20_000)
	var rows, cases strings.Builder
	var want counts
	for i := range w.attempts {
		word := "reduce"
		if (i+1)%failEvery == 0 {
			word, want.Fail = "discount", want.Fail+1
		}
		fmt.Fprintln(&rows, toJSON(map[string]any{"number": i, "task": task, "topic": "orders", "answer": "Sum them up.\n#### " + word}))
		fmt.Fprintln(&cases, toJSON(map[string]any{
			"id": fmt.Sprintf("all-%010d", i), "user_prompt": fmt.Sprintf("Write script %d, which %s.", i, task), "category": "orders",
			"artifact_checks": []map[string]string{{"contains": word}, {"regex": pattern}},
		}))
	}
	want.Pass = w.attempts - want.Fail
	projects := map[string]map[string]string{
		plain:     {"cases/all.jsonl": cases.String()},
		templated: {"cases/all.yaml": datasetCase, "cases/_rows.jsonl": rows.String()},
	}
	all, err := b.inTurns([]string{plain, templated}, func(name string) (usage, error) {
		dir, err := b.folder()
		if err != nil {
			return usage{}, err
		}
		mock := startModel(0)
		defer mock.Close()
		files := projects[name]
		files["variants/oneshot/baseline.md"], files["ai-evals.yaml"] = systemPrompt, mockSettings(mock.URL+"/v1")
		if err := writeFiles(dir, files); err != nil {
			return usage{}, err
		}
		got, used, err := timedRun(command(ctx, dir, b.program("ai-evals"), "run", "--json", "--model", "mock/m", "--concurrency", strconv.Itoa(w.concurrency)))
		if calls := int(mock.calls.Load()); err == nil && (got != want || calls != w.attempts) {
			err = fmt.Errorf("%s: %d calls gave %+v; expected %d and %+v", name, calls, got, w.attempts, want)
		}
		b.notef("%s, %d attempts: %.2f s, %.2f s of CPU, %.0f MiB", name, w.attempts, used.WallSeconds, used.CPUSeconds, used.PeakMiB)
		return used, err
	})
	if err != nil {
		return err
	}
	r.add(w.String(), plain, w.attempts, all[plain])
	r.add(w.String(), templated, w.attempts, all[templated])
	r.atMost("CPU ÷ that of plain cases", jetstream, ratio(all[templated].CPUSeconds, all[plain].CPUSeconds), 1.3)
	return nil
}
