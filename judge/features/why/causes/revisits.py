"""A queue that holds the same state many times, in Python and C++."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.code import Code, Edit
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import Editable, Syntax, line_of, replaced
from judge.features.why.causes.experiment import Experiment
from judge.judging.harness.syntax import field_text, text_of
from judge.model.wording import message

_ADD_ONCE = (
    "(lambda judge_x: (judge_k := tuple(judge_x) if type(judge_x) is list else judge_x) "
    "in judge_seen or judge_seen.add(judge_k) or {add}(judge_x))"
)
# A queue that has run empty may be used for another search, so it forgets what it has held.
_QUEUE = """
#include <queue>
#include <string>
#include <unordered_set>
template <class T> struct judge_queue : std::queue<T> {
    std::unordered_set<std::string> seen;
    void push(const T &x) {
        if (this->empty() && !seen.empty()) std::unordered_set<std::string>().swap(seen);
        if (seen.insert(std::string((const char *) &x, sizeof x)).second) std::queue<T>::push(x);
    }
    template <class... A> void emplace(A... a) { push(T{a...}); }
};
"""


def repeated_states(experiment: Experiment, file: Editable) -> Cause | None:
    edits = list(_in_python(file) if isinstance(file, Code) else _in_cpp(file))
    line = max((edit.line for edit in edits), default=0)
    if not (line and experiment.mends(file, edits)):
        return None
    sentence = message(
        "The queue gets the same state many times. With each added only once, this input passes. "
        "Mark a state as visited when you add it, not when you take it out."
    )
    return Cause.at(line, sentence)


def _in_python(code: Code) -> Iterator[Edit]:
    for loop in ast.walk(code.tree):
        if not isinstance(loop, ast.While):
            continue
        calls = [node for node in ast.walk(loop) if isinstance(node, ast.Call)]
        appends = {f"{queue}.append" for queue in map(_queue_of, calls) if queue}
        if adds := [call.func for call in calls if ast.unparse(call.func) in appends]:
            start = code.start(loop)
            indent = code.text[code.line_start(loop.lineno) : start]
            yield Edit(0, ((start, start, f"judge_seen = set(){code.newline}{indent}"),))
            # An outer loop over the tests holds the calls of an inner one too.
            for add in (one for one in adds if not _is_in_inner_search(one, loop)):
                once = _ADD_ONCE.format(add=ast.unparse(add))
                yield Edit(add.lineno, ((code.start(add), code.end(add), once),))


def _is_in_inner_search(node: ast.AST, loop: ast.While) -> bool:
    inner = (
        list(ast.walk(one))
        for one in ast.walk(loop)
        if isinstance(one, ast.While) and one is not loop
    )
    return any(node in parts and any(map(_queue_of, parts)) for parts in inner)


def _queue_of(node: ast.AST) -> str:
    """Returns the queue whose first item this takes, if it does."""
    match node:
        case ast.Call(ast.Attribute(queue, "popleft")):
            return ast.unparse(queue)
        case ast.Call(ast.Attribute(queue, "pop"), [ast.Constant(0)]):
            return ast.unparse(queue)
    return ""


def _in_cpp(file: Syntax) -> Iterator[Edit]:
    queues: dict[str, int] = {}  # where each is declared
    for declaration in file.nodes("declaration"):
        kind = declaration.child_by_field_name("type")
        name, _, arguments = text_of(kind).partition("<")
        if kind and name.strip() in ("queue", "std::queue") and arguments.isascii():
            queues[field_text(declaration, "declarator")] = kind.start_byte
            yield Edit(0, replaced(kind, f"judge_queue<{arguments}").spans)
    if not queues:
        return
    first = min(queues.values())
    start = next(one.start_byte for one in file.root.children if one.end_byte > first)
    yield Edit(0, ((start, start, _QUEUE),))
    for method in file.nodes("field_expression"):
        adds = field_text(method, "field") in ("push", "emplace")
        if adds and field_text(method, "argument") in queues:
            yield Edit(line_of(method), ())
