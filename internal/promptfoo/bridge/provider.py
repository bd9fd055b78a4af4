"""Lets a provider that was written for promptfoo answer as a command of ai-evals.

Usage: provider.py FILE [FUNCTION], with its config as JSON in PROVIDER_CONFIG.
"""

import asyncio
import importlib.util
import inspect
import json
import os
import sys
from typing import Any

file, function, *_ = [*sys.argv[1:], "call_api"]
config = json.loads(os.environ["PROVIDER_CONFIG"])
answers, sys.stdout = sys.stdout, sys.stderr
sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
spec: Any = importlib.util.spec_from_file_location("promptfoo_provider", file)
module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)

for line in sys.stdin:
    question = json.loads(line)
    messages = question["messages"]
    if question["system"]:
        messages = [{"role": "system", "content": question["system"]}, *messages]
    prompt = json.dumps(messages) if len(messages) > 1 else question["prompt"]
    result = getattr(module, function)(prompt, {"config": config}, {"vars": question["vars"]})
    if inspect.iscoroutine(result):
        result = asyncio.run(result)
    if result.get("error"):
        answer = {"error": str(result["error"])}
    else:
        output = result["output"]
        answer = {"reply": output if isinstance(output, str) else json.dumps(output, ensure_ascii=False, separators=(",", ":"))}
        if result.get("cost") is not None:
            answer["cost_usd"] = result["cost"]
    print(json.dumps(answer), file=answers, flush=True)
