"""The functions, classes, methods and routes that a checkout offers: python -m tests.releases.names

Keep its output with each release. Each line is a name, and then its parameters if it has any.
"""

import ast
import os
import sys
from pathlib import Path

PACKAGES = "siltline api reports desk enforcement inspections permits records accounts ui ordinances engineering"


def defined(nodes, inside):
    for node in nodes:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef) or node.name.startswith(("_", "Meta")):
            continue
        name = f"{inside}{node.name}"
        if isinstance(node, ast.ClassDef):
            yield name
            yield from defined(node.body, f"{name}.")
        else:
            positional = [argument.arg for argument in node.args.args if argument.arg not in ("self", "cls")]
            yield " ".join([name, *positional, *(f"{argument.arg}=" for argument in node.args.kwonlyargs)])


def routes(patterns, under=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, under + str(pattern.pattern))
        else:
            yield f"/{under}{pattern.pattern} {pattern.name}"


def main():
    import django
    from django.urls import get_resolver

    os.environ["DJANGO_SETTINGS_MODULE"] = "siltline.settings"
    django.setup()
    lines = sorted(routes(get_resolver().url_patterns))
    for path in sorted(path for package in PACKAGES.split() for path in Path(package).rglob("*.py")):
        if "migrations" not in path.parts:
            module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
            lines += defined(ast.parse(path.read_text()).body, f"{module}:")
    sys.stdout.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
