"""Finds the names that C, C++, Java or JavaScript code takes from the language and its libraries.

No types are known. So `a.sort()` is the program's own if the program has any member named `sort`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from msgspec import Struct
from tree_sitter import Node

from judge.judging.harness.syntax import field_text, parse, text_of, walk
from judge.judging.rules.definitions import Definition, definition_at, is_prototype
from judge.judging.rules.use import Use

# The fields that hold the owner and the name, for each kind of node that joins the two.
_OWNED = {
    "field_expression": ("argument", "field"),
    "qualified_identifier": ("scope", "name"),
    "method_invocation": ("object", "name"),
    "field_access": ("object", "field"),
    "scoped_identifier": ("scope", "name"),
    "member_expression": ("object", "property"),
}
_OWNED_IN_ORDER = ("method_reference", "scoped_type_identifier")  # these have no fields
_TEMPLATES = ("template_function", "template_method", "template_type")
_SELVES = ("this", "super")


class _Word(Struct, frozen=True):
    file: str
    line: int
    node: Node
    is_in_macro: bool = False


class ParsedProgram:
    def __init__(self, grammar: str, files: dict[str, bytes]) -> None:
        self._grammar = grammar
        self._words: dict[str, list[_Word]] = defaultdict(list)
        self._modules: dict[str, list[Use]] = defaultdict(list)  # headers too, by the file
        # The owners that a name may have without saying so.
        self._opened: list[tuple[str, ...]] = [("std",) if grammar == "cpp" else ("java", "lang")]
        self._definitions = cache(self._find_definitions)
        for file, text in files.items():
            self._read(file, parse(grammar, text))

    def uses(self, file: str, names: Collection[str]) -> Iterator[Use]:
        """Yields the uses of these names, and of every module or header."""
        yield from self._modules[file]
        for name in names:
            for word in self._words.get(name, ()):
                if word.file == file:
                    yield from (Use(word.line, path) for path in self._paths_of(word, name))

    def _read(self, file: str, root: Node, macro: Node | None = None) -> None:
        """The parser leaves a macro's body as one text, so that is parsed by itself."""
        whole = macro.parent if macro else None
        parameters = re.findall(r"\w+", field_text(whole, "parameters")) if whole else []
        for node in walk(root, _is_compiled):
            line = node.start_point[0] + 1 + (macro.start_point[0] if macro else 0)
            if node.type == "preproc_arg" and not macro:
                self._read(file, parse(self._grammar, (node.text or b"") + b";"), node)
            elif module := _module_at(node):
                self._modules[file].append(Use(line, (module,)))
            elif node.type == "asterisk" and node.prev_named_sibling:
                self._opened.append(_path(node.prev_named_sibling))
            elif _is_word(node) and (name := text_of(node)) not in parameters:
                self._words[name].append(_Word(file, line, node, macro is not None))

    def _paths_of(self, word: _Word, name: str) -> list[tuple[str, ...]]:
        node = word.node
        if node.type == "shorthand_property_identifier_pattern":  # const {sqrt} = Math
            declarator = node.parent and node.parent.parent
            owner = declarator and declarator.child_by_field_name("value")
        elif not word.is_in_macro and (definition_at(node) or is_prototype(node)):
            return []
        else:
            owner = _owner_of(node)
        own = self._definitions(name)
        if not owner:
            is_own = any(word.is_in_macro or one.is_seen_from(node, word.file) for one in own)
            return [] if is_own else [(*opened, name) for opened in self._opened]
        path = _path(owner)
        owners = self._definitions(path[0]) if path else []
        is_library = path and not owners and path[0] not in _SELVES
        is_in_own_type = len(path) == 1 and any(one.is_type for one in owners)
        if own and not is_library and (is_in_own_type or any(one.is_member for one in own)):
            return []
        return [(*opened, *path, name) for opened in self._opened]

    def _find_definitions(self, name: str) -> list[Definition]:
        words = (word for word in self._words.get(name, ()) if not word.is_in_macro)
        return [found for word in words if (found := definition_at(word.node, word.file))]


def _is_word(node: Node) -> bool:
    """Says whether it is a name or a keyword."""
    is_name = node.type.endswith(("identifier", "identifier_pattern", "primitive_type"))
    return not node.child_count and (is_name or (not node.is_named and node.type.isidentifier()))


def _is_compiled(node: Node) -> bool:
    is_off = node.type == "preproc_if" and field_text(node, "condition") == "0"
    return not is_off or node.child_by_field_name("alternative") is not None


def _module_at(node: Node) -> str:
    """Returns what an #include, or JavaScript's `import` or `require`, names."""
    is_required = node.type == "call_expression" and field_text(node, "function") == "require"
    field = {"preproc_include": "path", "import_statement": "source"}.get(node.type)
    text = field_text(node, field or "arguments") if field or is_required else ""
    return text.strip("()<>'\"` ").removeprefix("node:")


def _owner_of(node: Node) -> Node | None:
    """Returns what stands before the `.`, `->` or `::` that the name follows."""
    if node.parent and node.parent.type in _TEMPLATES:
        node = node.parent
    if not (parent := node.parent):
        return None
    if parent.type in _OWNED_IN_ORDER:
        return parent.children[0] if parent.children[0] != node else None
    if parent.type not in _OWNED:
        return None
    owner, name = map(parent.child_by_field_name, _OWNED[parent.type])
    return owner if name == node else None


def _path(node: Node) -> tuple[str, ...]:
    """Returns the parts of a name such as `java.util.Arrays`, or none for another expression."""
    is_short = node.end_byte - node.start_byte < 200
    parts = re.split(r"\s*(?:\.|::|->)\s*", text_of(node)) if is_short else []
    return tuple(parts) if all(part.isidentifier() for part in parts) else ()
