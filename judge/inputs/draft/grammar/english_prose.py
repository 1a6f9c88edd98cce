"""The conditions that LeetCode puts in a statement's prose: "a sorted array nums of length n"."""

import re
from collections.abc import Iterator

from judge.inputs.draft.facts import MAX_LINE_LENGTH, Reading
from judge.inputs.draft.grammar.english import ORDER, read_english
from judge.inputs.draft.names import NAME, Names

_PROMISE = re.compile(
    r"(?i)\b(?:guaranteed|(?:may|can) assume|generated (?:in )?(?:such|so|that|a way)"
    r"|(?:inputs?|tests?|cases) (?:is|are|will be|has been) \w+ (?:such|so) that)\b"
)
# With no such word, these sentences still say what the input is like.
_CONDITION = re.compile(
    r"(?i)^(?:note(?::| that) )?(?:"
    r"the same \w+ will not be\b"
    r"|it is always possible\b"
    r"|there (?:will|is) always\b|there will be at least one\b"
    r"|(?:you are )?given\b(?:(?!\b(?:return|find|if|whether|remove)\b).)*"
    r"\b(?:appears? exactly|palindromic string)\b"
    r").*"
)
# A task about the one item that stands out takes for granted that there is such an item.
_ONE_ITEM = re.compile(
    r"(?i)\b(?:(?:all|every|each)\b.*\bexcept (?:for )?one"
    r"|there is exactly one \w+ in the (?:array|list|string)"
    r"|(?:find|return) the \w+ that (?:(?:occurs|appears) (?:only )?(?:once|twice)|is missing))\b.*"
)
# Said of a parameter, it tells how the site made the input.
_MADE = re.compile(
    rf"(?:(?:The )?(?:[Ss]tring|[Aa]rray|[Ll]ist) )?({NAME}) (?:is|was) "
    r"(?:generated|formed|obtained|made|built|created|derived) (?:by|from)\b"
)
_ADJECTIVES = r"(?: (?!an? |and |the |of )[\w*-]+,?){0,7}?"
_COLLECTION = r"(?:arrays?|lists?|strings?|matrix|matrices|grid|board|permutations?)"
_OF_ITEMS = (
    r"(?: of(?: [\w-]+){0,3}? (?:integers|strings|numbers|points|words|intervals|characters))?"
)
_AFTER_NAME = re.compile(
    r",? (?:(?:that|which) (?:is |are )?|both |each |all )?"
    r"(?:of|sorted|in|with|consist(?:s|ing)|contain(?:s|ing))\b"
    r"(?:(?!\b(?:and|where|return|that|representing)\b)[^.,])*"
)
# What a sentence may say of the whole input, the type of node that it needs, and as a constraint.
_STRUCTURES = (
    (
        r"\bgiven\b(?!.*\b(?:if|whether)\b)[^,]*\b(?:binary search tree|BST)\b",
        "TreeNode",
        "The tree is a BST",
    ),
    (r"\bgiven\b[^,]*\bsorted (?:singly )?(?:linked )?lists?\b", "ListNode", "The list is sorted"),
    (r"\b(?:directed acyclic graph|DAG)\b", "", "The graph is acyclic"),
    (
        r"\ban? (?:[\w-]+,? ){0,2}connected,? (?:[\w-]+,? ){0,2}graph\b",
        "",
        "The graph is connected",
    ),
)
_TREE = re.compile(r"\b(?:an?|two) (?:[\w-]+,? ){0,3}trees?\b")
# Said of a parameter, these limit it in a way that no description here can.
_BEYOND = re.compile(
    r"\b(?:valid|balanced|mountain|rotated|disjoint|non-overlapping|prime|palindromic)\b"
)


def read_english_prose(prose: str, names: Names) -> Iterator[Reading]:
    sentences = [one[:MAX_LINE_LENGTH] for one in re.split(r"(?<=\.)\s+|\n", prose)]
    for text in sentences:
        is_made = (made := _MADE.match(text.strip())) and names.knows(made[1])
        if is_made or _PROMISE.search(text):
            yield read_english(text, text, names)
        elif said := _ONE_ITEM.search(text) or _CONDITION.match(text.strip()):
            yield read_english(said[0], said[0], names)
        for pattern, node, constraint in _STRUCTURES:
            if (not node or node in names.nodes.values()) and re.search(pattern, text, re.I):
                yield read_english(text, constraint, names)
    tree = next(filter(_TREE.search, sentences), None)
    for edges in names.edge_lists() if tree and not names.nodes else ():
        if tree and "edge" in edges.lower():
            yield read_english(tree, f"{edges} forms a tree", names)
    for name in names.having(list) + names.having(str):
        yield from _introduction(name, prose, names)
        yield from _later_remarks(name, prose, names)


def _introduction(name: str, prose: str, names: Names) -> Iterator[Reading]:
    also = "(?:,| and|, and) "
    later = rf"(?:{also}(?!all ){NAME}){{1,2}}(?=,? of |,? sorted )"
    listed = rf"(?:{NAME}{also}){{0,2}}{name}\b(?:{later})?"
    pattern = rf"\b(?:an?|two|2|three|the)({_ADJECTIVES} {_COLLECTION}{_OF_ITEMS}),? {listed}"
    if match := re.search(pattern, prose):
        after = _AFTER_NAME.match(prose, match.end())
        rest = after[0] if after else ""
        shown = match[0] + rest.rstrip()
        words = match[1] + _own_part(name, rest, match[0], prose[match.end() :])
        for said in _qualities(name, words, names):
            yield read_english(shown, said, names)
        if _BEYOND.search(match[1] + rest):
            yield Reading(shown, (), whole=False)


def _later_remarks(name: str, prose: str, names: Names) -> Iterator[Reading]:
    """Reads a clause of its own about a parameter: "where arr is sorted"."""
    subject = rf"(?:^|(?<=\. )|(?<=, where ))(?:The (?:array |string )?)?{name}(?: of the \w+)?"
    quality = r"(?:sorted|(?:a|some) permutation)\b[^.,(\n]*"
    for match in re.finditer(rf"(?m){subject} (?:is|are) ({quality})", prose):
        if not re.search(r"\b(?:if|when|after)\b", match[1]):
            for said in _qualities(name, match[1], names):
                yield read_english(match[0][:MAX_LINE_LENGTH].strip(), said, names)


def _own_part(name: str, rest: str, before: str, after: str) -> str:
    """In "arrays a and b of size n and m", it keeps only the size that belongs to `name`."""
    sizes = re.match(r",? of (?:length|size)s? (\w+) and ([a-z])\b", after)
    if not sizes or sizes[2] == "a" or " and " not in before:
        return rest
    return f" of length {sizes[2] if before.endswith(f' {name}') else sizes[1]}"


def _qualities(name: str, words: str, names: Names) -> Iterator[str]:
    if sides := re.search(r"\b(\w+) [x*] (\w+)\b", words):
        if names.kind(f"{name}[]") in (list, str):
            yield f"{name}.length == {sides[1]}. {name}[i].length == {sides[2]}"
    elif length := re.search(r"\b(?:length|size) (\w+(?: ?[-+*] ?\w+)?)\b|\bof ([nm]) \w", words):
        size = length[1] or length[2]
        if names.knows(first := re.split(r"\W", size)[0]) or first.isdecimal():
            yield f"{name}.length == {size}"
    if "all of the same length" in words:
        yield f"{name}[i].length == {name}[j].length"
    if re.search(r"\b(?:distinct|unique)\b", words):
        yield f"{name} is distinct"
    if order := re.search(rf"{ORDER}.*", words):
        is_qualified = re.search(r"\b(?:by|based|row|column)", order[0])
        yield f"{name} is {order[0] if is_qualified else ''.join(order.groups(''))}"
    elif re.search(r"\bsorted\b", words):
        yield f"{name} is sorted"
    if "permutation" in words:
        yield f"{name} is a permutation"
    if "binary" in words and name != "binary":
        has_letters = names.kind(f"{name}[]") is list and names.kind(f"{name}[][]") is str
        yield f"{name}[i][j] is '0' or '1'" if has_letters else f"{name} consists of 0 and 1"
