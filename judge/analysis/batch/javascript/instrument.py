"""Puts calls of counter.js into a solution. Every line stays where it is.

V8's own coverage cannot stop a run after so many steps, and does not see into a built-in.
"""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from judge.analysis.batch.places import Place, Site
from judge.judging.harness import syntax

# In an ordinary run: a statement, one that reads or prints, an item that a built-in handles.
_STATEMENT_S, _IO_S, _ITEM_S = 3e-9, 4e-6, 3e-9
_MOVED_ITEM_S = 2e-10
_IO_STEPS = 1000

_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_LISTS = ("program", "statement_block", "switch_case", "switch_default")
_IO = re.compile(r"console\.log|process\.stdout\.write|.*\b(?:read|write)(?:File)?Sync", re.DOTALL)
_CONTAINER = re.compile(r"Set|Map|\w*Array")
_MOVING = {"shift", "unshift", "splice", "slice", "substring", "substr", "concat", "fill"}
_METHODS = _MOVING | {
    *("sort", "toSorted", "includes", "indexOf", "lastIndexOf", "reverse", "toReversed", "flat"),
    *("split", "join", "repeat", "replace", "replaceAll", "toLowerCase", "toUpperCase"),
    *("map", "from", "keys", "values", "entries"),
}

_Edit = tuple[int, int, str]  # the start and the end of some bytes, and what replaces them


def instrumented(text: bytes) -> tuple[bytes, list[Site]] | None:
    """A site's number is its index. Returns None if the parser does not understand the text."""
    root, marks = syntax.parse("javascript", text), _Marks()
    if root.has_error:
        return None
    opening: list[_Edit] = []
    closing: list[_Edit] = []
    for node in syntax.walk(root):
        for before, after in marks.around(node):
            opening.append((node.start_byte, node.start_byte, before))
            closing.append((node.end_byte, node.end_byte, after))
    # At one offset, inner nodes close first, and then outer nodes open first.
    edits = sorted([*reversed(closing), *opening, *marks.replaced], key=lambda edit: edit[0])
    pieces, done = [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new.encode()]
        done = end
    return b"".join([*pieces, text[done:]]), marks.sites


class _Marks:
    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.replaced: list[_Edit] = []
        self._places: Counter[int] = Counter()  # how many each line has so far

    def around(self, node: Node) -> Iterator[tuple[str, str]]:
        """Yields what goes before the node and after it, from the outside in."""
        parent = node.parent
        if not (parent and node.is_named) or node.type in syntax.COMMENTS:
            return
        is_body = node == parent.child_by_field_name("body")
        is_branch = parent.type == "else_clause" or (
            parent.type == "if_statement" and node == parent.child_by_field_name("consequence")
        )
        if (is_body and parent.type in _LOOPS) or (is_branch and node.type != "statement_block"):
            yield f"{{{self._step(node)};", "}"
        elif is_body and parent.type == "arrow_function" and node.type != "statement_block":
            yield f"({self._step(node)},", ")"
        elif parent.type in _LISTS and _is_run(node):
            yield f"{self._step(node)};", ""
        if parent.type == "spread_element":
            yield f" $judge.sized({self._built_in(node, '...')},", ")"
        if name := _container_made(node):
            yield f" $judge.sized({self._built_in(node, name)},", ")"
        elif parts := _method_call(node):
            dot, method, bracket = parts
            name = syntax.text_of(method)
            # `items.sort(order)` becomes `$judge.call(7,"sort",items,order)`.
            for one, new in (dot, ""), (method, ""), (bracket, ","):
                self.replaced.append((one.start_byte, one.end_byte, new))
            yield f' $judge.call({self._built_in(method, name)},"{name}",', ""

    def _step(self, node: Node) -> str:
        if _is_io(node):
            return f" $judge.step({self._site(node, _IO_S, is_io=True)},{_IO_STEPS})"
        return f" $judge.step({self._site(node, _STATEMENT_S)},1)"

    def _built_in(self, node: Node, name: str) -> int:
        return self._site(node, _MOVED_ITEM_S if name in _MOVING else _ITEM_S, name)

    def _site(self, node: Node, cost_s: float, built_in: str = "", *, is_io: bool = False) -> int:
        line = node.start_point[0] + 1
        self.sites.append(Site(Place(line, self._places[line], built_in, is_io), cost_s, 0))
        self._places[line] += 1
        return len(self.sites) - 1


def _is_run(node: Node) -> bool:
    """Says whether it is a statement that does something where it stands."""
    if node.type == "expression_statement":
        return node.children[0].type != "string"  # "use strict" must stay first
    is_statement = node.type.endswith("_statement") and node.type != "export_statement"
    return is_statement or node.type in ("lexical_declaration", "variable_declaration")


def _is_io(node: Node) -> bool:
    """The statements inside it are not looked at, since they have places of their own."""
    if node.type == "statement_block":
        return False
    inside = syntax.walk(node, lambda one: one == node or not _holds_statements(one))
    calls = (one for one in inside if one.type == "call_expression")
    return any(_IO.fullmatch(syntax.field_text(call, "function")) for call in calls)


def _holds_statements(node: Node) -> bool:
    return "statement" in node.type or node.type == "arrow_function"


def _container_made(node: Node) -> str:
    """Returns its class, for an expression such as `new Set(items)` or `Array(n)`."""
    field = {"new_expression": "constructor", "call_expression": "function"}.get(node.type)
    name = syntax.field_text(node, field) if field else ""
    return name if _CONTAINER.fullmatch(name) else ""


def _method_call(node: Node) -> tuple[Node, Node, Node] | None:
    """Returns the dot, the name and the opening bracket of a call that may be a built-in's."""
    callee, arguments = map(node.child_by_field_name, ("function", "arguments"))
    if not (callee and arguments and arguments.type == "arguments"):
        return None
    method = callee.child_by_field_name("property")
    if not method or syntax.text_of(method) not in _METHODS:
        return None
    # Neither `super` nor a chain that may end early can be passed as a value.
    if b"?." in (callee.text or b"") or callee.children[0].type == "super" or node.child_count > 2:
        return None
    return next(one for one in callee.children if one.type == "."), method, arguments.children[0]
