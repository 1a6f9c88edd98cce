"""Finds the function in a Python file, and starts the file through call.py."""

import ast
import marshal
import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from msgspec.structs import replace

from judge.judging.harness.definition import (
    SOLUTION_CLASS,
    TRUTH,
    Definition,
    Method,
    choose,
    declared_type,
    of_class,
    passed_count,
)
from judge.judging.harness.files import started_by
from judge.judging.harness.python.preloaded import SORTED_CONTAINERS, preloads
from judge.judging.harness.python.scripts import Reach
from judge.judging.python_source import library_imports, parse_python
from judge.model.function import Signature
from judge.model.source import Source
from judge.runner.build.builder import Builder
from judge.runner.program import Program

ECHO = "def solution(a): return a"

_HERE = Path(__file__).parent
CALL, SCRIPT = _HERE / "call.py", _HERE / "script.py"
GIVEN = "judge_given.py"


def find(source: Source, signature: Signature) -> Definition | None:
    tree = parse_python(source)
    if not tree:
        return _in_unknown_syntax(source.text, signature)
    found = _defined(tree, signature)
    if not found:
        return None
    # The harness loads the file as a module, so what is under `__main__` does not run.
    called = {found.owner, found.method.name, *(one.name for one in found.operations)}
    if Reach(tree, "solution", called).reads_input():
        return None
    as_script = Reach(tree, "__main__")
    if not as_script.reads_input():
        return found
    if not signature.is_class and not found.method.takes(passed_count(signature, found.method)):
        return None
    return replace(found, is_also_script=as_script.prints())


def reads_input(source: Source) -> bool:
    tree = parse_python(source)
    return not tree or Reach(tree, "__main__").reads_input()


def _defined(tree: ast.Module, signature: Signature) -> Definition | None:
    name = signature.name
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    if signature.is_class:
        return of_class(name, _methods(classes[name], is_design=True)) if name in classes else None
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    owner = classes.get(SOLUTION_CLASS)
    methods = _methods(owner) if owner else []
    if any(one.name == name and one.takes(len(signature.parameters)) for one in methods):
        return choose(SOLUTION_CLASS, methods, signature)
    if name in functions:
        return Definition("", _method(functions[name], has_self=False))
    assigned = (one for node in tree.body if isinstance(node, ast.Assign) for one in node.targets)
    if any(getattr(target, "id", "") == name for target in assigned):
        return Definition("", Method(name))
    return choose(SOLUTION_CLASS, methods, signature) if owner else None


def build(
    builder: Builder, source: Source, definition: Definition, signature: Signature
) -> Program:
    preloaded = preloaded_for(source, definition, signature)
    program = started_through(builder.build(source), CALL, preloaded)
    ours = {f"judge_libraries/{path.name}": path for path in _HERE.glob("judge_*.py")}
    if SORTED_CONTAINERS in source.text or SORTED_CONTAINERS in dict(preloaded or ()):
        ours |= _sorted_containers()
    files = program.files | {name: path.read_bytes() for name, path in ours.items()}
    return replace(program, files=files)


def started_through(program: Program, harness: Path, preloaded: object = None) -> Program:
    """Returns a program that calls the harness's `main` with the path of the solution."""
    script = (_HERE / "start.py").read_bytes()
    script = script.replace(b'"COMPILED_BY"', ascii(sys.version).encode())
    script = script.replace(b'"PRELOADED"', ascii(preloaded).encode())
    program = started_by(program, script, ".py")
    # Importing json takes 10 ms, so a warm interpreter does it once for all cases.
    environment = (*program.toolchain.environment, "JUDGE_IMPORTS=json")
    toolchain = replace(program.toolchain, environment=environment)
    return replace(program, files=program.files | _call_files(harness), toolchain=toolchain)


def with_given(program: Program, given: Source | None) -> Program:
    """Adds the teacher's code. Each harness runs it first, if it is there."""
    if not given:
        return program
    # It also keeps its own name, for a solution that imports it.
    return replace(program, files=given.files | program.files | {GIVEN: given.files[given.entry]})


def preloaded_for(
    source: Source, definition: Definition, signature: Signature
) -> list[tuple[str, list[str]]] | None:
    """Returns what call.py imports for the file, or None for a file that is not LeetCode's."""
    is_leetcode = bool(definition.owner) or f"class {SOLUTION_CLASS}" in source.text
    preloaded = preloads(source) if is_leetcode else []
    methods = definition.method, *definition.operations
    types = [*signature.types, signature.returns]
    types += [one for method in methods for one in (*method.types, method.returns)]
    uses_nodes = any("Node" in one for one in types) or any(
        module == "judge_nodes" for module, _ in preloaded
    )
    if uses_nodes:
        preloaded.append(("judge_nodes", ["TreeNode", "ListNode"]))
    return preloaded if is_leetcode or uses_nodes else None


def idle(source: Source, definition: Definition) -> str:
    lines = library_imports(source)
    if not definition.owner:
        return "\n".join([*lines, f"def {definition.method.name}(*arguments): pass"])
    names = [method.name for method in definition.operations or [definition.method]]
    used = sorted({name for _, found in preloads(source) for name in found})
    lines += [f"lambda: [{', '.join(used)}]", f"class {definition.owner}:"]
    lines += [f" def {name}(*arguments): pass" for name in ["__init__", *names]]
    return "\n".join(lines)


@cache
def _call_files(harness: Path) -> dict[str, bytes]:
    """A harness as text, and compiled for a solution whose Python is the same as ours."""
    text = harness.read_bytes()
    code = compile(text, harness.name, "exec", dont_inherit=True)
    return {"judge_call.txt": text, "judge_call.code": marshal.dumps(code)}


def _sorted_containers() -> dict[str, Path]:
    """Our own copy, for an interpreter that has none. It is plain Python, for any version."""
    spec = find_spec(SORTED_CONTAINERS)
    paths = sorted(Path(spec.origin).parent.glob("*.py")) if spec and spec.origin else []
    return {f"judge_libraries/{SORTED_CONTAINERS}/{path.name}": path for path in paths}


def _methods(owner: ast.ClassDef, *, is_design: bool = False) -> list[Method]:
    """The constructor has the name of the class."""
    nodes = {node.name: node for node in owner.body if isinstance(node, ast.FunctionDef)}
    methods = []
    for name, node in nodes.items():
        method = _method(node, has_self=True)
        # A design problem has many types of result, so only the file can say which is which.
        if is_design and _written_type(node, "", node.returns) == "bool":
            method = replace(method, returns=TRUTH)
        methods.append(replace(method, name=owner.name if name == "__init__" else name))
    return methods


def _written_type(function: ast.FunctionDef, parameter: str, annotation: ast.expr | None) -> str:
    """The result is the parameter "". LeetCode's older template has the types in the docstring."""
    if annotation:
        return ast.unparse(annotation)
    noted = dict(re.findall(r":r?type ?(\w*): *(.*)", ast.get_docstring(function) or ""))
    return str(noted.get(parameter, "")).strip()


def _method(function: ast.FunctionDef, *, has_self: bool) -> Method:
    decorators = list(map(ast.unparse, function.decorator_list))
    arguments = function.args
    has_self = has_self and "staticmethod" not in decorators
    parameters = (arguments.posonlyargs + arguments.args)[has_self:]
    return Method(
        function.name,
        # A decorator may change what it takes.
        least=0 if decorators else len(parameters) - len(arguments.defaults),
        most=None if decorators or arguments.vararg else len(parameters),
        types=tuple(
            declared_type(_written_type(function, one.arg, one.annotation)) for one in parameters
        ),
        returns=declared_type(_written_type(function, "", function.returns)),
        is_public=not function.name.startswith("_"),
        parameters=", ".join(ast.unparse(one.annotation) for one in parameters if one.annotation),
        calls=frozenset(
            node.attr
            for node in ast.walk(function)
            if isinstance(node, ast.Attribute)
            and getattr(node.value, "id", "") in ("self", "cls", SOLUTION_CLASS)
        ),
    )


def _in_unknown_syntax(text: str, signature: Signature) -> Definition | None:
    """The file has a syntax error, or is for a newer Python than ours."""
    name = signature.name
    if re.search(r"\binput\(|stdin|open\(0", text):
        return None
    if signature.is_class:
        return of_class(name, []) if re.search(rf"(?m)^class {name}\b", text) else None
    if re.search(rf"(?m)^def {name}\b", text):
        return Definition("", Method(name))
    owner = re.search(rf"(?m)^class {SOLUTION_CLASS}\b.*((?:\n(?:[\s#].*)?)*)", text)
    if not owner:
        return None
    calls = frozenset(re.findall(r"\bself\.(\w+)", text))
    names = re.findall(r"\bdef ([^\W_]\w*)[^(\n]*\(\s*self\b", owner[1])
    return choose(SOLUTION_CLASS, [Method(one, calls=calls) for one in names], signature)
