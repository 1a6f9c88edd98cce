"""Says what each line of a C or C++ program does, since coverage ties the lines of one block."""

from collections import Counter

from msgspec import Struct
from tree_sitter import Node

from judge.judging.harness.syntax import field_text, parse, text_of, walk

_GUARDS = ("if_statement", "while_statement", "for_statement", "do_statement", "switch_statement")
_OPERATIONS = (
    "assignment_expression",
    "binary_expression",
    "conditional_expression",
    "subscript_expression",
    "unary_expression",
    "update_expression",
    "init_declarator",
)
_ACTIONS = ("call_expression", "return_statement", "break_statement", "continue_statement")


class Statements(Struct, frozen=True):
    # For each line that does something: its operators, or how many ways it has to be wrong.
    operations: dict[int, int]
    guarded: dict[int, range]  # for the line of a condition, the lines that depend on it


def read_statements(code: str) -> Statements:
    """Leaves out braces, headers, declarations with no value, and the last `return` of main."""
    operations: Counter[int] = Counter()
    guarded: dict[int, range] = {}
    for node in walk(parse("cpp", code.encode())):
        if node.type in _GUARDS:
            line = _line(node.child_by_field_name("condition") or node)
            operations[line] += 1
            guarded.setdefault(line, range(_line(node), node.end_point[0] + 2))
        elif node.type in (*_OPERATIONS, *_ACTIONS) and not _ends_main(node):
            is_computing = node.type in _OPERATIONS and not (_is_stream(node) or _is_start(node))
            operations[_line(node)] += is_computing
    return Statements(dict(operations), guarded)


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _is_stream(node: Node) -> bool:
    is_shift = field_text(node, "operator") in ("<<", ">>")
    return is_shift and text_of(node).removeprefix("std::").startswith(("cin", "cout"))


def _is_start(node: Node) -> bool:
    """A first value such as `int sum = 0` is seldom the fault."""
    return node.type == "init_declarator" and field_text(node, "value") in ("0", "0.0")


def _ends_main(node: Node) -> bool:
    function = node.parent and node.parent.parent
    if node.type != "return_statement" or not function:
        return False
    return field_text(function, "declarator").partition("(")[0].strip() == "main"
