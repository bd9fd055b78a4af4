"""The benchmark's work as an Inspect AI task. Run as a program, it counts the outcomes in the task's log."""

import json
import re
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log_sample_summaries
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer
from inspect_ai.solver import TaskState, generate, system_message


@scorer(metrics=[accuracy()])
def checks() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        contains = target.text in reply
        matches = re.search(state.metadata["pattern"], reply) is not None
        return Score(value=CORRECT if contains and matches else INCORRECT)

    return score


@task
def benchmark() -> Task:
    work = json.loads(Path("work.json").read_text())
    samples = [Sample(id=c["id"], input=c["prompt"], target=c["contains"], metadata={"pattern": c["pattern"]}) for c in work["cases"]]
    return Task(dataset=samples, solver=[system_message(work["system"]), generate()], scorer=checks())


def count() -> dict[str, int]:
    (log,) = Path("logs").glob("*.eval")
    values = [score.value for sample in read_eval_log_sample_summaries(log) for score in (sample.scores or {}).values()]
    return {"pass": values.count(CORRECT), "fail": values.count(INCORRECT)}


if __name__ == "__main__":
    print(json.dumps(count()))
