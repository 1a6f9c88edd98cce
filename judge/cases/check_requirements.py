"""Evaluates a problem's `require:`. This script runs in the sandbox, and is never imported.

Its first line of input holds the modules to import and the expressions. Each later line holds the
fields of one input: an object, or a string with a Python dict. For each input it prints null if all
expressions are true. Otherwise it prints the index of the first that is not, with the error if that
one raised any. All lines are JSON.
"""

import ast
import importlib
import json
import sys
from types import CodeType
from typing import Any


def first_unmet(expressions: list[CodeType], names: dict[str, Any]) -> "tuple[int, str] | None":
    for index, expression in enumerate(expressions):
        try:
            if not eval(expression, names):
                return index, ""
        except (Exception, SystemExit) as error:
            return index, f"{type(error).__name__}: {error}"[:200]
    return None


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr  # an expression may print
    first, *lines = sys.stdin
    module_names, texts = json.loads(first)
    modules = {name: importlib.import_module(name) for name in module_names}
    expressions = [compile(text, "require", "eval") for text in texts]
    for line in lines:
        fields = json.loads(line)
        fields = ast.literal_eval(fields) if isinstance(fields, str) else fields
        unmet = first_unmet(expressions, {**modules, **fields})
        print(json.dumps(unmet), file=replies, flush=True)


if __name__ == "__main__":
    main()
