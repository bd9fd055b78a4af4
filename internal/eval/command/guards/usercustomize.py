"""Keeps an answer that a grader imports from ending the grader's process with 0, which would pass it unchecked."""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import NoReturn

ANSWER = os.environ.get("ARTIFACT_DIR", "")
MESSAGE = "the answer ended the grader's process"
load, leave, leave_at_once, process = SourceFileLoader.exec_module, sys.exit, os._exit, os.getpid()


def lies_in(folder: str, file: str) -> bool:
    return bool(folder and file) and os.path.abspath(file).startswith(folder + os.sep)


def main_file() -> str:
    return getattr(sys.modules["__main__"], "__file__", "")


def is_answers_call(code: object) -> bool:
    graded = os.getpid() == process and lies_in(os.path.join(os.path.dirname(ANSWER), "check"), main_file())
    return graded and not code and lies_in(ANSWER, sys._getframe(2).f_globals.get("__file__", ""))


class AnswerExit(SystemExit):
    """A grader that catches it sees the real code. Python, which asks from no frame as it exits, sees a failure."""

    @property
    def code(self) -> object:  # type: ignore[override]
        return self.args[0] if sys._getframe().f_back else MESSAGE


def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
    try:
        load(loader, module)
    except SystemExit as ended:
        if ended.code or not lies_in(ANSWER, loader.path) or lies_in(ANSWER, main_file()):
            raise
        raise AnswerExit(ended.code) from None


def guarded_exit(code: str | int | None = None) -> NoReturn:
    if is_answers_call(code):
        raise AnswerExit(code)
    leave(code)


def guarded_exit_at_once(code: int) -> NoReturn:
    leave_at_once(1 if is_answers_call(code) else code)


SourceFileLoader.exec_module, sys.exit, os._exit = exec_module, guarded_exit, guarded_exit_at_once  # type: ignore[method-assign, assignment]
