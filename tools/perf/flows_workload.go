package main

import (
	"fmt"
	"strconv"
	"strings"
)

// flowStep is one step of a generated flow. Its code takes a number n and returns n*factor + a constant.
type flowStep struct {
	language, file, code string
	// call is what a bare run appends to the code, to call it and print the result.
	call string
	n    int
}

const stepFactor = 2

// stepOf takes the languages in turn. No two steps have the same text, so nothing that is cached by content helps.
func stepOf(flow, position, n int) (step flowStep, result int) {
	constant := flow*10 + position
	step = flowStep{n: n, file: fmt.Sprintf("s%d.inline_script", position)}
	switch (flow + position) % 3 {
	case 0:
		step.language, step.file, step.call = "bun", step.file+".ts", fmt.Sprintf("console.log(await main(%d));\n", n)
		step.code = fmt.Sprintf(`export async function main(n: number) {
  const lines = Array.from({ length: %d }, () => ({ amount: n }));
  return lines.reduce((sum, line) => sum + line.amount, %d);
}
`, stepFactor, constant)
	case 1:
		step.language, step.file, step.call = "python3", step.file+".py", fmt.Sprintf("print(main(%d))\n", n)
		step.code = fmt.Sprintf(`def main(n: int):
    lines = [{"amount": n} for _ in range(%d)]
    return sum(line["amount"] for line in lines) + %d
`, stepFactor, constant)
	default:
		step.language, step.file = "bash", step.file+".sh"
		step.code = fmt.Sprintf("n=\"$1\"\necho $((n * %d + %d))\n", stepFactor, constant)
	}
	return step, n*stepFactor + constant
}

const flowCase = `id: %s
surface: oneshot
category: flow-create
difficulty: easy
user_prompt: Make the flow f/bench/%s.
artifact: {kind: flow, path: f/bench/%[2]s}
artifact_checks:
  - execute:
      - {args: {n: %d}, expect: %s}
`

const flowHead = `summary: A chain of sums
schema:
  type: object
  required: [n]
  properties:
    n: {type: integer}
value:
  modules:
`

const flowModule = `    - id: s%d
      value:
        type: rawscript
        language: %s
        content: %s
        input_transforms:
          n: {type: javascript, expr: %s}
`

// flowWork is a project of cases that each ask for a flow of three to five steps.
type flowWork struct {
	files map[string]string
	// answers holds the model's reply for each flow, in order.
	answers []string
	steps   []flowStep
}

// newFlowWork chains each step to the one before. One that follows bash needs JavaScript to turn its text into a
// number, so most flows use the evaluator too.
func newFlowWork(count int) flowWork {
	work := flowWork{files: map[string]string{}}
	for flow := range count {
		id, name := fmt.Sprintf("flow-%d", flow), fmt.Sprintf("flow_%d", flow)
		folder := "cases/" + id + "/reference/f/bench/" + name + ".flow/"
		var reference, inline strings.Builder
		n, input, expected := flow, "flow_input.n", ""
		for position := range 3 + flow/3%3 {
			var step flowStep
			step, n = stepOf(flow, position, n)
			work.steps, work.files[folder+step.file] = append(work.steps, step), step.code
			fmt.Fprintf(&reference, flowModule, position, step.language, "'!inline "+step.file+"'", input)
			const indent = "\n          "
			fmt.Fprintf(&inline, flowModule, position, step.language, "|"+indent+strings.ReplaceAll(strings.TrimSpace(step.code), "\n", indent), input)
			if input, expected = fmt.Sprintf("results.s%d", position), strconv.Itoa(n); step.language == "bash" {
				input, expected = "Number("+input+")", strconv.Quote(expected)
			}
		}
		work.files[folder+"flow.yaml"] = flowHead + reference.String()
		work.files["cases/"+id+"/case.yaml"] = fmt.Sprintf(flowCase, id, name, flow, expected)
		work.answers = append(work.answers, "```yaml\n"+flowHead+inline.String()+"```")
	}
	return work
}
