"""Says whether a name in a tree-sitter tree is being defined there, and how far it is seen."""

from collections.abc import Iterator

from msgspec import Struct
from tree_sitter import Node

from judge.judging.harness.syntax import text_of

_TYPES = {
    *("class_specifier", "struct_specifier", "union_specifier", "enum_specifier"),
    *("namespace_definition", "alias_declaration", "class_declaration", "enum_declaration"),
    *("interface_declaration", "record_declaration"),
}
# In each of these, the field `name` is defined.
_NAMED = {
    *_TYPES,
    *("enumerator", "preproc_def", "preproc_function_def", "enum_constant"),
    *("method_declaration", "constructor_declaration", "variable_declarator", "formal_parameter"),
    *("enhanced_for_statement", "catch_formal_parameter", "resource", "instanceof_expression"),
    *("function_declaration", "function_expression", "generator_function_declaration"),
    "method_definition",
}
_FIELDS = {
    **dict.fromkeys(_NAMED, "name"),
    **dict.fromkeys(["arrow_function", "catch_clause"], "parameter"),
    **dict.fromkeys(["assignment_pattern", "for_in_statement"], "left"),
    "lambda_expression": "parameters",
    "pair": "key",
    "pair_pattern": "value",
    "field_definition": "property",
    "import_specifier": "alias",
}
# In each of these, every name is defined.
_LISTS = {
    *("formal_parameters", "inferred_parameters", "array_pattern", "object_pattern"),
    *("rest_pattern", "preproc_params", "structured_binding_declarator", "reference_declarator"),
    "parenthesized_declarator",
}
_BLOCKS = {
    *("compound_statement", "block", "statement_block", "for_statement", "for_range_loop"),
    *("enhanced_for_statement", "lambda_expression", "arrow_function", "constructor_body"),
}
_FUNCTIONS = {
    *("function_definition", "method_declaration", "constructor_declaration"),
    *("function_declaration", "function_expression", "method_definition"),
}
_PARAMETERS = {"parameter_list", "formal_parameters", "preproc_params"}
_CLASS_BODIES = {"field_declaration_list", "class_body", "interface_body", "enum_body", "object"}


class Definition(Struct, frozen=True):
    file: str
    scope: range | None = None  # the bytes in which it is seen. None: the whole program
    is_member: bool = False  # of an object, so that it is used after a dot
    is_type: bool = False  # or a namespace

    def is_seen_from(self, node: Node, file: str) -> bool:
        return self.scope is None or (file == self.file and node.start_byte in self.scope)


def definition_at(node: Node, file: str = "") -> Definition | None:
    if not (node.is_named and (parent := node.parent)):
        return None
    if _is_assigned_member(node, parent):
        return Definition(file, range(0), is_member=True)
    if not _is_declared(node, parent) or is_prototype(node):
        return None
    if parent.type in ("preproc_def", "preproc_function_def"):
        return Definition(file)
    is_type, is_parameter = parent.type in _TYPES, False
    for above in _ancestors(node):
        if above.type in _BLOCKS or (is_parameter and not above.type.endswith("_declarator")):
            return Definition(file, range(above.start_byte, above.end_byte), is_type=is_type)
        is_parameter |= above.type in _PARAMETERS
        if above.type in _CLASS_BODIES:
            is_static = parent.type == "method_declaration" and _is_static(parent)
            return Definition(file, is_member=not is_static, is_type=is_type)
    return Definition(file, is_type=is_type)


def is_prototype(node: Node) -> bool:
    """A function that is declared outside any class or block, with no body, may be a library's."""
    if not node.parent or node.parent.type != "function_declarator":
        return False
    kinds = {above.type for above in _ancestors(node)}
    return not kinds & {*_FUNCTIONS, *_CLASS_BODIES, "type_definition"}


def _is_declared(node: Node, parent: Node) -> bool:
    if parent.type in _LISTS or node in parent.children_by_field_name("declarator"):
        return True
    if parent.type.endswith("_specifier") and parent.type in _TYPES:
        # `struct tm now;` only uses the type.
        return parent.child_by_field_name("body") is not None
    return parent.type in _FIELDS and parent.child_by_field_name(_FIELDS[parent.type]) == node


def _is_assigned_member(node: Node, parent: Node) -> bool:
    """JavaScript defines a member by `this.sort = ...` or by `{sort}`."""
    if node.type == "shorthand_property_identifier":
        return True
    whole = parent.parent
    is_assigned = whole is not None and whole.type == "assignment_expression"
    is_left = whole is not None and whole.child_by_field_name("left") == parent
    return node.type == "property_identifier" and is_assigned and is_left


def _is_static(method: Node) -> bool:
    modifiers = (one for one in method.children if one.type == "modifiers")
    return any("static" in text_of(one).split() for one in modifiers)


def _ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node
