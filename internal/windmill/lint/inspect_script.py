"""Describes Python scripts without running them, as the Go function sandbox.ProgramAnswerer lays down.

A question is a `pythonQuestion`, and its answer a `signature.Answer`.
"""

import ast
import base64
import json
import resource
import signal
import sys
import warnings

# In the unit of ru_maxrss.
GROWTH_MAX = 64 << 20 if sys.platform == "darwin" else 64 << 10


class Scanner(ast.NodeVisitor):
    """Collects the imports that must succeed, and the calls of Windmill's client."""

    def __init__(self) -> None:
        self.imports: list[dict[str, object]] = []
        self.calls: list[tuple[ast.Call, bool]] = []
        # Maps a local name to the client's function, or to "" for the client itself.
        self.client: dict[str, str] = {}
        self.guarded = False

    def visit_Try(self, node: ast.Try) -> None:
        outer = self.guarded
        self.guarded = outer or bool(node.handlers)
        for statement in node.body:
            self.visit(statement)
        # A handler's import is a fallback, which may never be reached.
        for handler in node.handlers:
            self.visit(handler)
        self.guarded = outer
        for statement in node.orelse + node.finalbody:
            self.visit(statement)

    def visit_If(self, node: ast.If) -> None:
        never_true = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")
        skipped = ast.unparse(node.test) in never_true
        for child in node.orelse if skipped else ast.iter_child_nodes(node):
            self.visit(child)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.add_import(alias.name, node.lineno)
            if alias.name == "wmill":
                self.client[alias.asname or alias.name] = ""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        prefix = "." * node.level + (node.module + "." if node.module else "")
        for alias in node.names:
            self.add_import(prefix + alias.name, node.lineno)
            if prefix == "wmill.":
                self.client[alias.asname or alias.name] = alias.name

    def add_import(self, path: str, line: int) -> None:
        if not self.guarded and path.partition(".")[0] not in sys.stdlib_module_names:
            self.imports.append({"Path": path, "Line": line})

    def visit_Call(self, node: ast.Call) -> None:
        self.calls.append((node, self.guarded))
        self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        if self.is_client(node.value):
            self.client.update((target.id, "") for target in node.targets if isinstance(target, ast.Name))
        self.generic_visit(node)

    def is_client(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Call):
            return self.client_function(node.func) == "Windmill"
        return isinstance(node, ast.Name) and self.client.get(node.id) == ""

    def client_function(self, callee: ast.expr) -> str:
        if isinstance(callee, ast.Attribute):
            return callee.attr if self.is_client(callee.value) else ""
        return self.client.get(callee.id, "") if isinstance(callee, ast.Name) else ""

    def uses(self) -> list[dict[str, object]]:
        return [
            {
                "Module": "wmill",
                "Members": [function],
                "Arguments": literal_arguments(call),
                "Guarded": guarded,
                "Line": call.lineno,
            }
            for call, guarded in self.calls
            if (function := self.client_function(call.func))
        ]


def literal_arguments(call: ast.Call) -> list[str]:
    """Puts the path first, however it was passed. No other keyword's value is read."""
    paths = [keyword.value for keyword in call.keywords if keyword.arg == "path"]
    literals = [
        node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
        for node in paths + call.args
    ]
    return literals + [""] * (len(call.keywords) - len(paths))


def binds(statement: ast.stmt, name: str) -> bool:
    """Whether a statement may give the module that name."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return statement.name == name
    if isinstance(statement, ast.ImportFrom):
        return any((alias.asname or alias.name) in (name, "*") for alias in statement.names)
    if isinstance(statement, ast.Assign):
        return any(isinstance(target, ast.Name) and target.id == name for target in statement.targets)
    return any(binds(child, name) for child in ast.iter_child_nodes(statement) if isinstance(child, ast.stmt))


def describe(source: bytes, entry: str) -> dict[str, object]:
    tree = ast.parse(source, "script")
    # Only the compiler sees such mistakes as a return outside a function.
    compile(tree, "script", "exec", dont_inherit=True)
    scanner = Scanner()
    sys.setrecursionlimit(20_000)  # a long chain of elif is a deep tree
    scanner.visit(tree)
    params = [
        {"Name": arg.arg, "Type": ast.unparse(arg.annotation) if arg.annotation else ""}
        for node in tree.body
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == entry
        for arg in node.args.args + node.args.kwonlyargs
    ]
    return {
        "HasEntry": any(binds(statement, entry) for statement in tree.body),
        "Params": params,
        "Imports": scanner.imports,
        "Uses": scanner.uses(),
    }


def answer(source: bytes, entry: str) -> dict[str, object]:
    recursion_limit = sys.getrecursionlimit()
    try:
        return {"Script": describe(source, entry)}
    except SyntaxError as error:
        return {"Refusal": {"Line": error.lineno or 0, "Message": error.msg}}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"Refusal": {"Message": str(error) or "nested too deeply"}}
    finally:
        # It decides what the compiler accepts, which must not depend on the questions before.
        sys.setrecursionlimit(recursion_limit)


def peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    warnings.simplefilter("ignore")
    at_start = peak_memory()
    for line in sys.stdin.buffer:
        question = json.loads(line)
        signal.setitimer(signal.ITIMER_PROF, float(sys.argv[1]))
        given = answer(base64.b64decode(question["Source"]), question["Entry"])
        signal.setitimer(signal.ITIMER_PROF, 0)
        print(json.dumps({"Answer": given, "Grown": peak_memory() - at_start > GROWTH_MAX}), flush=True)


if __name__ == "__main__":
    main()
