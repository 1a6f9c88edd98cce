"""Finds the names that Python code takes from the built-ins and from libraries."""

import ast
import builtins
from collections.abc import Iterator
from pathlib import PurePosixPath

from judge.judging.rules.use import Use

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Path = tuple[str, ...]

_KEYWORDS: dict[type, str] = {
    **{kind: kind.__name__.lower() for kind in (ast.For, ast.While, ast.If, ast.Try, ast.With)},
    **{kind: kind.__name__.lower() for kind in (ast.Break, ast.Continue, ast.Return, ast.Yield)},
    **{kind: kind.__name__.lower() for kind in (ast.Global, ast.Nonlocal, ast.Lambda, ast.Match)},
    **{kind: kind.__name__.lower() for kind in (ast.Import, ast.Raise, ast.Assert)},
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp], "for"),
    ast.IfExp: "if",
    ast.ImportFrom: "import",
    ast.YieldFrom: "yield",
    ast.Delete: "del",
    ast.ClassDef: "class",
    ast.FunctionDef: "def",
}
_TYPES = (list, str, dict, set, tuple, int, float, bytes)
_LONGEST_PATH = 8


class _Scope:
    def __init__(self, node: ast.AST, outer: "_Scope | None") -> None:
        self.node, self.outer = node, outer
        self.names: set[str] = set()
        self.functions: set[str] = set()  # those of the names that may hold a function
        self.imports: dict[str, _Path] = {}
        self.globals: set[str] = set()

    def owner_of(self, name: str) -> "_Scope | None":
        """Returns the scope that binds the name. A class's names are not seen from its methods."""
        scope: _Scope | None = self
        while scope:
            is_seen = scope is self or not isinstance(scope.node, ast.ClassDef)
            if is_seen and name in scope.names:
                return scope
            scope = scope.outer
        return None


class PythonProgram:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self._nodes = {file: list(_scoped(tree)) for file, tree in trees.items()}
        paths = map(PurePosixPath, trees if len(trees) > 1 else ())
        self._modules = {part for path in paths for part in path.with_suffix("").parts}
        self._attributes: set[str] = set()  # that it defines
        self._methods: set[str] = set()  # those of them that may hold a function
        for nodes in self._nodes.values():
            _bind_all(nodes)
            data = {target for node, _ in nodes for target in _data_targets(node)}
            for node, _ in nodes:
                if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                    self._attributes.add(node.attr)
                    if node not in data:
                        self._methods.add(node.attr)
            for scope in {scope for _, scope in nodes if isinstance(scope.node, ast.ClassDef)}:
                self._attributes |= scope.names
                self._methods |= scope.names

    def uses(self, file: str) -> Iterator[Use]:
        nodes = self._nodes[file]
        called = {node.func for node, _ in nodes if isinstance(node, ast.Call)}
        imported = [path for node, _ in nodes for _, path in _imports(node)]
        starred = [("builtins",), *(path[:-1] for path in imported if path[-1] == "*")]
        for node, scope in nodes:
            line, paths = getattr(node, "lineno", 0), []
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                if not _is_own(node.id, scope, node in called):
                    paths = [(*module, node.id) for module in starred]
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                line, paths = node.end_lineno or line, self._paths_of(node, scope, node in called)
            for _, path in _imports(node):
                paths += [path[: end + 1] for end in range(len(path))]
            if keyword := _KEYWORDS.get(type(node)):
                paths.append((keyword,))
            yield from (Use(line, path) for path in paths if path[0] not in self._modules)

    def _paths_of(self, node: ast.Attribute, scope: _Scope, is_called: bool) -> list[_Path]:
        path: _Path = ()
        root: ast.expr = node
        while isinstance(root, ast.Attribute) and len(path) < _LONGEST_PATH:
            path = (root.attr, *path)
            root = root.value
        if isinstance(root, ast.Name):
            if not (owner := scope.owner_of(root.id)):
                return [(root.id, *path)]
            if root.id in owner.imports:
                return [(*owner.imports[root.id], *path)]
        if node.attr in (self._methods if is_called else self._attributes):
            return []
        # Its type is not known, so `a.sort` may be `list.sort`.
        types = (kind.__name__ for kind in _TYPES if hasattr(kind, node.attr))
        return [(node.attr,), *((name, node.attr) for name in types)]


def _is_own(name: str, scope: _Scope, is_called: bool) -> bool:
    """A global variable named `sum` does not hide the built-in from a call that runs earlier."""
    if not (owner := scope.owner_of(name)):
        return False
    may_be_built_in = is_called and not owner.outer and hasattr(builtins, name)
    return name in owner.functions or not may_be_built_in


def _data_targets(node: ast.AST) -> list[ast.expr]:
    """`self.count = 0` and `self.count += 1` define nothing that can be called."""
    match node:
        case ast.Assign(targets, ast.Constant() | ast.List() | ast.Dict()):
            return targets
        case ast.AugAssign(target):
            return [target]
    return []


def _scoped(tree: ast.Module) -> Iterator[tuple[ast.AST, _Scope]]:
    """Yields each node after its parent, with the scope in which it runs."""
    pending: list[tuple[ast.AST, _Scope]] = [(tree, _Scope(tree, None))]
    while pending:
        node, scope = pending.pop()
        yield node, scope
        children = list(ast.iter_child_nodes(node))
        inside: list[ast.AST] = children if isinstance(node, _Comprehension) else []
        if isinstance(node, _Function | ast.ClassDef):
            inside = [*node.body] if isinstance(node.body, list) else [node.body]
        inner, inside_ids = _Scope(node, scope), set(map(id, inside))
        if isinstance(node, _Function):
            parameters = ast.iter_child_nodes(node.args)
            inner.names.update(one.arg for one in parameters if isinstance(one, ast.arg))
        pending += ((one, inner if id(one) in inside_ids else scope) for one in children[::-1])


def _bind_all(nodes: list[tuple[ast.AST, _Scope]]) -> None:
    values: dict[ast.AST, ast.expr] = {}  # by the target of their assignment
    for node, scope in nodes:
        names: list[str] = []
        is_function = False
        match node:
            case ast.Global(declared):
                scope.globals.update(declared)
            case ast.Assign(targets, value):
                values |= dict.fromkeys(targets, value)
            case ast.Name(name, ast.Store()):
                given = values.get(node)
                # `sorted = sorted` makes nothing its own.
                names = [] if isinstance(given, ast.Name) and given.id == name else [name]
                is_function = isinstance(given, ast.Lambda | ast.Name | ast.Attribute)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names, is_function = [name], True
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                names = [name]
            case ast.Import() | ast.ImportFrom():
                for name, path in _imports(node):
                    is_plain = isinstance(node, ast.Import) and name == path[0]
                    scope.imports[name] = path[:1] if is_plain else path
                    names.append(name)
                is_function = True
        for name in names:
            home = nodes[0][1] if name in scope.globals else scope
            home.names.add(name)
            if is_function:
                home.functions.add(name)


def _imports(node: ast.AST) -> Iterator[tuple[str, _Path]]:
    """Yields the name that each part of an import binds, and the whole path of what it names."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        module = (node.module or "").split(".") if isinstance(node, ast.ImportFrom) else []
        for alias in node.names:
            parts = alias.name.split(".")
            yield alias.asname or parts[0], (*module, *parts)
