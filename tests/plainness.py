"""Finds the habits that make code hard to read: python -m tests.plainness [PATH ...]

It lists each fault under the paths, and then how many conditional expressions and comprehensions they have.
"""

import ast
import sys
from pathlib import Path

from tests.releases.names import PACKAGES

LONGEST_TEMPLATE_LINE = 160
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
# An action is a public function that opens one of these.
FRAMES = ("acting_on", "making", "administering", "drafting")


def source_files(*paths):
    for path in map(Path, paths or PACKAGES.split()):
        files = [path] if path.is_file() else sorted(path.rglob("*.py"))
        yield from (file for file in files if file.suffix == ".py" and "migrations" not in file.parts)


def is_flag(node):
    if isinstance(node, ast.Compare | ast.BoolOp):
        return True
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Not)
    if isinstance(node, ast.Call):
        return ast.unparse(node.func) in ("bool", "any", "all", "hasattr", "isinstance")
    return ast.unparse(node).rpartition(".")[2].startswith(("is_", "has_"))


def is_text_or_list(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.JoinedStr | ast.List | ast.Tuple)


def is_count(node):
    return isinstance(node, ast.Constant) or (isinstance(node, ast.Call) and ast.unparse(node.func) == "len")


def multiplies_by_a_flag(node):
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
        return False
    return is_flag(node.left) or is_flag(node.right) or (is_text_or_list(node.left) and not is_count(node.right))


def is_action(node):
    if not isinstance(node, ast.FunctionDef) or node.name.startswith("_"):
        return False
    opened = [item.context_expr for inner in ast.walk(node) if isinstance(inner, ast.With) for item in inner.items]
    return any(isinstance(call, ast.Call) and ast.unparse(call.func).endswith(FRAMES) for call in opened)


def fault_in(node):
    if isinstance(node, ast.IfExp) and sum(isinstance(inner, ast.IfExp) for inner in ast.walk(node)) > 1:
        return "a conditional expression inside another"
    if multiplies_by_a_flag(node):
        return "multiplication by a flag"
    if isinstance(node, ast.Name) and node.id == "one" and isinstance(node.ctx, ast.Store):
        return "a variable called `one`"
    # A public function's parameters keep the names that they were released with.
    is_private = isinstance(node, ast.Lambda) or (isinstance(node, ast.FunctionDef) and node.name.startswith("_"))
    if is_private and "one" in [parameter.arg for parameter in node.args.args]:
        return "a parameter called `one`"
    if isinstance(node, ast.Attribute) and node.attr == "__dict__":
        return "use of `__dict__`"
    if is_action(node) and not ast.get_docstring(node):
        return "an action with no docstring"
    return None


def faults_in_code(*paths):
    for path in source_files(*paths):
        tree = ast.parse(path.read_text())
        if not ast.get_docstring(tree):
            yield f"{path}:1: a module with no docstring"
        for node in ast.walk(tree):
            if fault := fault_in(node):
                yield f"{path}:{node.lineno}: {fault}"


def faults_in_templates(*paths):
    for path in map(Path, paths or ["templates"]):
        for template in [path] if path.is_file() else sorted(path.rglob("*.*")):
            lines = template.read_text().splitlines() if template.suffix in (".html", ".txt") else []
            for number, line in enumerate(lines, 1):
                if len(line) > LONGEST_TEMPLATE_LINE:
                    yield f"{template}:{number}: a line of {len(line)} characters"


def per_thousand_lines(kind, *paths):
    texts = [path.read_text() for path in source_files(*paths)]
    found = sum(isinstance(node, kind) for text in texts for node in ast.walk(ast.parse(text)))
    return 1000 * found / max(sum(text.count("\n") for text in texts), 1)


if __name__ == "__main__":
    asked = sys.argv[1:]
    report = [
        *faults_in_code(*asked),
        *faults_in_templates(*asked),
        f"Conditional expressions per 1,000 lines: {per_thousand_lines(ast.IfExp, *asked):.1f}",
        f"Comprehensions per 1,000 lines: {per_thousand_lines(COMPREHENSIONS, *asked):.1f}",
    ]
    sys.stdout.write("\n".join(report) + "\n")
