"""Says what a piece of a validator may do: read the input, change a variable, or jump."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.judging.harness.syntax import field_text, parts_of, text_of, walk

LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
CHECKS = ("ensuref", "ensure", "assert", "quitf", "quit", "quitif", "expectedButFound")

_STREAMS = ("inf", "cin", "stdin", "scanf", "getchar")
_ADDRESS = ("pointer_expression", "&")
_LOOKING_AHEAD = ("eof", "seekEof", "curChar")
_NOT_READING = (*CHECKS, *_LOOKING_AHEAD, "setTestCase", "unsetTestCase")
_CONSTANT_METHODS = ("size", "length", "empty", "c_str", "substr", "find", "count", "compare")
_CHANGING_ARGUMENTS = ("swap", "tie", "getline", "exchange", "memset", "fill", "iota")


class Effects:
    """It goes by names alone, and so may see an effect where there is none."""

    def __init__(self, root: Node) -> None:
        self.functions: dict[str, list[Node]] = {}
        for node in walk(root):
            if name := _function_name(node):
                self.functions.setdefault(name, []).append(node)

    def reading_parts(self, node: Node) -> list[Node]:
        """Returns the calls that read, and any other use of the input."""
        run_now = walk(node, lambda one: not _function_name(one))
        return [one for one in run_now if self._reads(one)]

    def changed_by(self, node: Node) -> set[str]:
        changed = self._changed_here(node)
        for function in self._called_from(node):
            changed |= self._changed_here(function) - declared_in(function)
        return changed

    def _reads(self, node: Node) -> bool:
        if node.type != "call_expression":
            return _is_other_use_of_input(node)
        if method := input_method(node):
            return method not in _NOT_READING
        functions = self.functions.get(called_name(node), [])
        reached = [*functions, *(one for each in functions for one in self._called_from(each))]
        return any(re.search(rf"\b({'|'.join(_STREAMS)})\b", text_of(one)) for one in reached)

    def _called_from(self, node: Node) -> list[Node]:
        reached = [node]
        for caller in reached:
            names = {text_of(one) for one in walk(caller) if one.type.endswith("identifier")}
            called = (one for name in names for one in self.functions.get(name, []))
            reached += [one for one in called if one not in reached]
        return reached[1:]

    def _changed_here(self, root: Node) -> set[str]:
        targets: list[Node | None] = []
        for node in walk(root):
            field, operator = node.child_by_field_name, field_text(node, "operator")
            if node.type == "assignment_expression":
                targets.append(field("left"))
            elif node.type == "update_expression" or (node.type, operator) == _ADDRESS:
                targets.append(field("argument"))
            elif (operator == ">>" and not field_text(node, "right").isdecimal()) or (
                node.type == "for_range_loop" and "&" in field_text(node, "declarator")
            ):
                targets.append(field("right"))
            elif node.type == "call_expression":
                targets += self._changed_by_call(node)
        return {found[0] for one in targets if (found := re.search(r"\w+", text_of(one)))}

    def _changed_by_call(self, call: Node) -> Iterator[Node | None]:
        name, callee = called_name(call), call.child_by_field_name("function")
        if callee and callee.type == "field_expression" and name not in _CONSTANT_METHODS:
            yield callee
        arguments = arguments_of(call)
        if name in _CHANGING_ARGUMENTS:
            yield from arguments
        for function in self.functions.get(name, []):
            for parameter, argument in zip(parameters_of(function), arguments, strict=False):
                if "&" in text_of(parameter) and not text_of(parameter).startswith("const"):
                    yield argument


def jumps_out_of(node: Node) -> set[str]:
    """Returns which of `break`, `continue`, `return` and `goto` may leave the statement."""
    kind = node.type.removesuffix("_statement")
    if kind in ("break", "continue", "return", "goto"):
        return {kind}
    inner = (
        one for one in node.named_children if one.type.endswith(("statement", "clause", "loop"))
    )
    jumps = {jump for one in inner for jump in jumps_out_of(one)}
    if node.type in LOOPS:
        return jumps - {"break", "continue"}
    return jumps - {"break"} if kind == "switch" else jumps


def called_name(call: Node) -> str:
    """Returns the function's or method's own name, without its object, namespace or types."""
    if call.type != "call_expression":
        return ""
    callee = re.sub(r"<.*>$", "", field_text(call, "function"))
    return re.split(r"\W", callee)[-1]


def input_method(call: Node) -> str:
    is_on_input = re.fullmatch(r"inf\s*\.\s*\w+", field_text(call, "function"))
    return called_name(call) if is_on_input else ""


def arguments_of(call: Node) -> list[Node]:
    return parts_of(call.child_by_field_name("arguments"))


def parameters_of(function: Node) -> list[Node]:
    declarator = function.child_by_field_name("declarator")
    lists = (one for one in walk(declarator) if one.type == "parameter_list") if declarator else ()
    return parts_of(next(iter(lists), None))


def declared_name(node: Node) -> str:
    inner = node.child_by_field_name("declarator")
    if not inner and node.type == "reference_declarator":
        inner = node.named_children[0]
    return declared_name(inner) if inner else text_of(node)


def declared_in(root: Node) -> set[str]:
    declarations = (one for one in walk(root) if one.type.endswith(("declaration", "range_loop")))
    return {
        declared_name(one)
        for each in declarations
        for one in each.children_by_field_name("declarator")
    }


def _function_name(node: Node) -> str:
    """Returns "" unless it is a function, or a lambda that a variable holds."""
    if node.type == "lambda_expression" and node.parent and node.parent.type == "init_declarator":
        return declared_name(node.parent)
    return declared_name(node) if node.type == "function_definition" else ""


def _is_other_use_of_input(node: Node) -> bool:
    if node.type != "identifier" or text_of(node) not in _STREAMS:
        return False
    call = node.parent and node.parent.parent
    return not (call and input_method(call))
