"""How a page's function is called: from its starter code, or else from its words and examples."""

import json
import keyword
import re
from collections.abc import Sequence

from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.function import COUNT, NOTHING, Signature
from judge.model.wording import message
from judge.storage.leetcode.examples import Example

_METHOD = re.compile(
    r"(?m)^class Solution\b.*\n(?:.*\n){0,40}?"
    r"[ \t]+def (?!_)(\w+)\(\s*self,?([^()]{0,1000})\)([^:\n]*):"
)
_OTHER_NODES = re.compile(r"\b(?:Node|NestedInteger)\b")
_TREE_NAME = re.compile(r"(?i)\w*root\w*|tree\d?|[pq]|t\d|original|cloned")
_LIST_NAME = re.compile(r"head\w*|l\d|list\d?")
_OTHER_STRUCTURE = re.compile(r"(?i)\bn-ary tree|random pointer|\bNestedInteger\b")
_UNSUPPORTED = message(
    "takes a kind of node other than TreeNode and ListNode, which judge cannot build"
)


def declared_signature(code: str) -> Signature | None:
    """From Python's `class Solution`, if the text has one."""
    if not (method := _METHOD.search(code)):
        return None
    listed = re.sub(r"\[[^\[\]]*,[^\[\]]*\]", "", method[2])
    typed = [part.partition(":") for part in listed.split(",") if part.strip()]
    if _OTHER_NODES.search(method[2]):
        raise BadInput(_UNSUPPORTED)
    names = tuple(name.partition("=")[0].strip() for name, _, _ in typed)
    if not all(map(str.isidentifier, names)):
        return None
    types = tuple(_node_type(annotation) for _, _, annotation in typed)
    in_place = names[0] if names and method[3].replace("->", "").strip() == "None" else ""
    return Signature(method[1], names, types if any(types) else (), _node_type(method[3]), in_place)


def signature_of(title: str, prose: str, code: str, examples: Sequence[Example]) -> Signature:
    first = examples[0]
    if name := _design_class(first):
        return Signature.of_class(name)
    declared = declared_signature(code)
    if declared and len(declared.parameters) != len(first.arguments):
        if first.names[1:] != ("pos",):  # where a linked list's tail leads
            given, taken = len(first.arguments), len(declared.parameters)
            raise BadInput(
                message(
                    "its examples have {given} value(s), and {declared} takes {taken}. "
                    "judge cannot stand in for a hidden API.",
                    given=given,
                    declared=declared.name,
                    taken=taken,
                ),
                line=first.line,
            )
        declared = replace(declared, parameters=first.names, types=("ListNode", ""))
    signature = _renamed(declared, first, prose) if declared else _inferred(title, prose, examples)
    if first.in_place in signature.parameters:
        return replace(signature, in_place=first.in_place, returns=COUNT)
    return replace(signature, returns=NOTHING) if signature.in_place else signature


def _renamed(declared: Signature, example: Example, prose: str) -> Signature:
    """Code may be older than its page, whose constraints then use other names."""
    words = set(re.findall(r"\w+", prose))
    usable = {word for word in words if word.isidentifier() and not keyword.iskeyword(word)}
    usable -= set(declared.parameters)
    names = {
        old: new if new in usable and old not in words and example.names.count(new) == 1 else old
        for old, new in zip(declared.parameters, example.names, strict=False)
    }
    parameters = tuple(names.get(old, old) for old in declared.parameters)
    return replace(declared, parameters=parameters, in_place=names.get(declared.in_place, ""))


def _node_type(annotation: str) -> str:
    node = re.search(r"TreeNode|ListNode", annotation)
    return node[0] + "[]" * bool(re.search(r"\b[Ll]ist\[", annotation)) if node else ""


def _design_class(example: Example) -> str | None:
    """The first line lists the class and the methods to call, and the second their arguments."""
    match [json.loads(one, parse_int=str) for one in (*example.arguments, example.answer)]:
        case [[str(name), *_] as calls, [list(), *_] as arguments, [None, *_]]:
            return name if name.isidentifier() and len(calls) == len(arguments) else None
    return None


def _inferred(title: str, prose: str, examples: Sequence[Example]) -> Signature:
    if _OTHER_STRUCTURE.search(prose):
        raise BadInput(_UNSUPPORTED)
    first = examples[0]
    names: list[str] = []
    for number, given in enumerate(first.names, 1):
        name = given or f"argument{number}"
        while keyword.iskeyword(name) or name in names:
            name += "_"
        names.append(name)
    types = tuple(_guessed_node(*pair, prose) for pair in zip(names, first.arguments, strict=True))
    node = next(filter(None, types), "").removesuffix("[]")
    whole = "list" if node == "ListNode" else "tree"  # of a tree, "the list" is a plain one
    gives_node = re.search(
        rf"(?i)\breturn (?:the|its) (?:\w+ )?(?:root|head|{whole}(?! of))\b", prose
    )
    is_nested = any(example.answer.startswith("[[") for example in examples)
    is_in_place = re.search(r"(?i)\bin[- ]place\b", prose) and not re.search(
        r"(?i)\breturn\b", prose
    )
    return Signature(
        _method_name(title),
        tuple(names),
        types if any(types) else (),
        node + "[]" * is_nested if node and gives_node else "",
        names[0] if is_in_place and first.arguments[0][0] == first.answer[0] == "[" else "",
    )


def _guessed_node(name: str, value: str, prose: str) -> str:
    is_flat = value.count("[") == 1
    if re.search(r"(?i)binary (?:search )?trees?|\bBST\b", prose) and _TREE_NAME.fullmatch(name):
        return "TreeNode" if is_flat or name in ("p", "q") else ""
    if re.search(r"(?i)linked[- ]list", prose) and value.startswith("["):
        return (
            "ListNode[]"
            if name == "lists"
            else "ListNode" * bool(is_flat and _LIST_NAME.fullmatch(name))
        )
    return ""


def _method_name(title: str) -> str:
    """The page does not give it. A file's own `class Solution` is called whatever its name."""
    first, *others = re.findall(r"[A-Za-z][A-Za-z0-9]*", title)[:6] or ["solve"]
    name = first.lower() + "".join(word.capitalize() for word in others)
    return "solve" if keyword.iskeyword(name) or name == "solution" else name
