"""What edits are made of: the program's own names, numbers, texts, expressions and statements."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from judge.analysis.mutants import brackets
from judge.analysis.mutants.code import Code

Node = TypeVar("Node", bound=ast.expr | ast.stmt)

CAP = 100  # a constant this large is taken for a capacity or an infinity
_MOST_NEAR = 12  # variables, expressions or statements to try in one place
_LONGEST_COPIED = 60  # characters

_MAKE_COLLECTIONS = {"list", "sorted", "set", "tuple", "dict", "deque", "range", "reversed", "str"}
_MAKE_COLLECTIONS |= {"split", "strip", "rstrip", "copy", "input", "join", "enumerate", "zip"}
_TAKE_COLLECTIONS = {"len", "sorted", "enumerate", "sum", "list", "set", "max", "min", "reversed"}
_MAKE_NUMBERS = {"len", "int", "float", "abs", "sum", "ord", "index", "count"}


class Scope:
    """The module or one function."""

    def __init__(self, node: ast.AST | None = None, outer: "Scope | None" = None) -> None:
        self._node, self._outer = node, outer

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(_own_nodes(self._node)) if self._node else []

    @cached_property
    def parameters(self) -> list[str]:
        return [one.arg for one in self.nodes if isinstance(one, ast.arg) and one.arg != "self"]

    @cached_property
    def bound(self) -> list[str]:
        """Its own variables, and then those of the scopes around it."""
        names = (one for one in self.nodes if isinstance(one, ast.Name))
        stored = [one.id for one in names if isinstance(one.ctx, ast.Store) and one.id != "_"]
        outer = self._outer.bound if self._outer else []
        return list(dict.fromkeys([*self.parameters, *stored, *outer]))

    def variables_near(self, line: int) -> list[str]:
        distances = dict.fromkeys(self.bound, 1000)
        for name, at in self._mentions:
            distances[name] = min(distances[name], abs(at - line))
        return sorted(distances, key=distances.__getitem__)[:_MOST_NEAR]

    @cached_property
    def _mentions(self) -> list[tuple[str, int]]:
        named = (one for one in self.nodes if isinstance(one, ast.Name | ast.arg))
        mentions = ((one.id if isinstance(one, ast.Name) else one.arg, one.lineno) for one in named)
        return [(name, line) for name, line in mentions if name in self.bound]


class Material:
    def __init__(self, code: Code, bounds: Mapping[str, int]) -> None:
        self._code, self.bounds = code, bounds
        self._operands: dict[ast.AST, brackets.Operand] = {}

    def scope_in(self, node: ast.AST, outer: Scope) -> Scope:
        return Scope(node, outer) if isinstance(node, ast.Module | ast.FunctionDef) else outer

    def operand(self, node: ast.AST) -> brackets.Operand:
        if node not in self._operands:
            self._operands[node] = brackets.operand(node, self._code.text_of(node))
        return self._operands[node]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self._code.tree))

    @cached_property
    def numbers(self) -> list[int]:
        """The commonest first."""
        numbers = Counter(one for one in map(number_of, self.nodes) if one is not None)
        return [number for number, _ in numbers.most_common(_MOST_NEAR)]

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        return [one for one in self.nodes if isinstance(one, ast.FunctionDef)]

    @cached_property
    def attributes(self) -> list[str]:
        """Those that are no methods, the commonest first."""
        called = {one.func for one in self.nodes if isinstance(one, ast.Call)}
        found = (one for one in self.nodes if isinstance(one, ast.Attribute) and one not in called)
        return [name for name, _ in Counter(one.attr for one in found).most_common(_MOST_NEAR)]

    @cached_property
    def moduli(self) -> list[str]:
        found = []
        for node in self.nodes:
            match node:
                case ast.BinOp(_, ast.Mod(), ast.Name() | ast.Constant(int()) as modulus):
                    found.append(ast.unparse(modulus))
                case ast.AugAssign(_, ast.Mod(), ast.Name() | ast.Constant(int()) as modulus):
                    found.append(ast.unparse(modulus))
                case ast.Assign([ast.Name(name)]) if "mod" in name.lower():
                    found.append(name)
        return [modulus for modulus, _ in Counter(found).most_common(3)]

    def is_unknown(self, name: str, scope: Scope) -> bool:
        """Whether nothing in the program gives the name a value. A site may preload it."""
        return name not in scope.bound and name not in self._defined

    def near(self, nodes: Iterable[Node], line: int) -> list[Node]:
        """Returns the nearest of those that are short enough to copy, with each text once."""
        texts: dict[str, Node] = {}
        for node in sorted(nodes, key=lambda one: abs(one.lineno - line)):
            text = self._code.text_of(node)
            if len(text) <= _LONGEST_COPIED and node.lineno == node.end_lineno:
                texts.setdefault(text, node)
            if len(texts) == _MOST_NEAR:
                break
        return list(texts.values())

    def is_collection(self, node: ast.AST | str) -> bool:
        """Guesses whether it is a list, a string or the like, from how the program uses it."""
        match node:
            case str(name) | ast.Name(name):
                return name in self._collections
            case ast.Subscript(slice=ast.Slice()) | ast.Constant(str()):
                return True
            case ast.Subscript():
                return self.operand(node)[0] in self._collections
        return _makes_collection(node) or (
            isinstance(node, ast.BinOp) and any(map(self.is_collection, (node.left, node.right)))
        )

    def is_number(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                return name in _MAKE_NUMBERS
            case ast.BinOp() | ast.UnaryOp():
                return not self.is_collection(node)
        return number_of(node) is not None

    @cached_property
    def _collections(self) -> set[str]:
        found: list[ast.expr] = []
        for node in self.nodes:
            match node:
                case ast.Subscript(used) | ast.Call(ast.Attribute(used)):
                    found.append(used)
                case ast.For(iter=used) | ast.comprehension(iter=used):
                    found.append(used)
                case ast.Call(ast.Name(name), [used]) if name in _TAKE_COLLECTIONS:
                    found.append(used)
                case ast.Assign([target], value) if _makes_collection(value):
                    found.append(target)
        return {self._code.text_of(one) for one in found}

    @cached_property
    def _defined(self) -> set[str]:
        names = {"self", "exit", "quit", *vars(builtins)}
        for node in self.nodes:
            match node:
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    names.add(name)
                case ast.alias(name, alias):
                    names.add(alias or name.partition(".")[0])
        return names


def number_of(node: ast.AST) -> int | None:
    """The whole number that it spells, as in `7`, `-1`, `1e9`, `10**6` and `1 << 20`."""
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            return value if value.bit_length() <= 4096 else None  # Python will not print a long one
        case ast.Constant(value=float(value)) if value >= CAP and value.is_integer():
            return int(value)
        case ast.UnaryOp(ast.USub(), operand) if (number := number_of(operand)) is not None:
            return -number
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))):
            return int(base**power) if max(base, power) <= 128 else None
        case ast.BinOp(ast.Constant(int(base)), ast.LShift(), ast.Constant(int(bits))):
            return base << bits if bits <= 128 and base.bit_length() <= 128 else None
    return None


def _makes_collection(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in _MAKE_COLLECTIONS
        case ast.BinOp(left):
            return _makes_collection(left)
    return isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.ListComp | ast.DictComp)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _own_nodes(child)
