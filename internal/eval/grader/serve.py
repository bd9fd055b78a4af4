"""Answers each question on descriptor 3 with a line on descriptor 4. The grader runs in a fork, in a folder of its own."""

import ast
import base64
import ctypes
import dataclasses
import importlib
import importlib.util
import json
import math
import os
import re
import resource
import shutil
import signal
import site
import sys
import tempfile
import textwrap
import traceback
import types
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

Grader = Callable[[str, object], object]
HOME = os.path.realpath(os.environ["HOME"])
PR_SET_CHILD_SUBREAPER = 36
# The descriptors through which a process reports. No fork keeps those of its parent.
channels = [3, 4]


def forked(work: Callable[[], str]) -> tuple[str, int]:
    """Returns what work returned in a fork, or nothing if it never did, and the fork's exit code."""
    with tempfile.TemporaryFile(dir=HOME, buffering=0) as report:
        if (pid := os.fork()) == 0:
            code, own = 1, os.getpid()
            try:
                os.setpgid(0, 0)
                while channels:
                    os.close(channels.pop())
                channels.append(report.fileno())
                said = work()
                if os.getpid() == own:
                    report.write(said.encode(errors="replace"))
                code = 0
            finally:
                os._exit(code)
        status = os.waitpid(pid, 0)[1]
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        report.seek(0)
        return report.read().decode(errors="replace"), os.waitstatus_to_exitcode(status)


def run_python(code: str, seconds: float = 3) -> dict[str, object]:
    """Passes if the code runs to its end. Seconds are of the processor, so a busy machine fails nobody."""

    def work() -> str:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, 10 * seconds)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (768 << 20, 768 << 20))
        module = sys.modules["answer"] = types.ModuleType("answer")
        try:
            exec(compile(code, "<answer>", "exec"), vars(module))
        except BaseException as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<answer>"]
            place = "".join(code.split("\n")[line - 1].strip() + ": " for line in lines[-1:] if line)
            return "-" + place + traceback.format_exception_only(error)[-1].strip()
        return "+"

    said, ended = forked(work)
    late = -ended in (signal.SIGPROF, signal.SIGALRM)
    reason = said[1:] if said else f"the code ran out of its {seconds} s" if late else f"the code exited early, with {ended}"
    return {"pass": said == "+", "score": int(said == "+"), "reason": reason}


def inline(code: str) -> Grader:
    body = ast.parse(textwrap.dedent(code), "<inline>").body
    if body and isinstance(last := body[-1], ast.Expr):
        body[-1] = ast.copy_location(ast.Return(last.value), last)
    tree: Any = ast.parse("def grade(output, context): pass")
    tree.body[0].body = body
    scope: dict[str, object] = {"json": json, "math": math, "re": re}
    exec(compile(tree, "<inline>", "exec"), scope)
    return cast(Grader, scope["grade"])


def load(main: Path, function: str) -> Grader:
    os.chdir(main.parent)
    sys.path.insert(0, str(main.parent))
    # The grader's own modules come before those of the same name that are loaded already.
    own = {file.stem for file in main.parent.iterdir() if file != main and (file.suffix == ".py" or file.is_dir())}
    for name in [name for name in sys.modules if name.partition(".")[0] in own]:
        del sys.modules[name]
    spec: Any = importlib.util.spec_from_file_location(main.stem, main)
    found: Any = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(main.stem, found)
    spec.loader.exec_module(found)
    for name in function.split("."):
        found = getattr(found, name)
    return cast(Grader, found)


def plain(value: object) -> object:
    """Turns a dataclass, a Pydantic model or a NumPy scalar into what JSON has."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    for method in ("model_dump", "tolist", "__float__"):
        if hasattr(value, method):
            return getattr(value, method)()
    return repr(value)


def grade(question: dict[str, Any], folder: str) -> str:
    grader = None
    try:
        os.chdir(folder)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = folder
        for name, content in question["files"].items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        main = question["main"]
        grader = load(Path(folder, main), question["function"] or "get_assert") if main else inline(question["code"])
        result = grader(question["output"], question["context"])
        if isinstance(result, Coroutine):
            result = importlib.import_module("asyncio").run(result)
        return json.dumps({"result": result}, default=plain, allow_nan=False)
    except BaseException as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith((folder, "<inline>"))]
        cause = "".join(f"{f.filename}:{f.lineno}: " for f in frames[-1:]) + "".join(traceback.format_exception_only(error))
        if isinstance(error, ModuleNotFoundError):
            cause = cause.strip() + "; list a package under packages.pypi in the settings"
        called = grader is not None and not isinstance(error, ImportError)
        return json.dumps({"error": "crashed: " + cause.replace(folder + "/", ""), "called": called})


def preload(files: dict[str, bytes], tried: set[bytes]) -> None:
    """Imports the libraries that a grader names, so that each fork has them for nothing."""
    for content in files.values():
        for name in set(re.findall(rb"(?m)^(?:from|import) ([a-zA-Z][\w.]*)", content)) - tried:
            tried.add(name)
            with suppress(Exception):
                importlib.import_module(name.decode())


def has_children() -> bool:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
        return True
    return False


def answer(question: dict[str, Any], tried: set[bytes]) -> dict[str, object]:
    question["files"] = {name: base64.b64decode(content or "") for name, content in (question["files"] or {}).items()}
    preload(question["files"], tried)
    before, folder = set(os.listdir(HOME)), tempfile.mkdtemp(dir=HOME)
    said, ended = forked(lambda: grade(question, folder))
    shutil.rmtree(folder, ignore_errors=True)
    outcome = json.loads(said) if said else {"error": f"exited with code {ended}, and gave no result"}
    return {**outcome, "spent": has_children() or set(os.listdir(HOME)) != before}


def serve() -> None:
    sys.path.remove("")
    site.setquit()
    helpers = sys.modules["ai_evals"] = types.ModuleType("ai_evals")
    vars(helpers)["run_python"] = run_python
    # Whatever a grader leaves running then becomes our child, where has_children finds it.
    with suppress(AttributeError):
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    tried: set[bytes] = set()
    with open(3, "rb", closefd=False) as questions, open(4, "w", closefd=False) as answers:
        for line in questions:
            print(json.dumps(answer(json.loads(line), tried)), file=answers, flush=True)


serve()
