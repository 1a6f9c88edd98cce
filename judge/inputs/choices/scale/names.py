"""Gives each site a short name that a formula can hold."""

import re
from collections.abc import Sequence
from itertools import count

from judge.inputs.choices.record import Site

_INDEX = re.compile(r"(\[.*\]|_\{?([ij]+|\d+)(,?[ij])?\}?)+$")  # of `a[3]`, `W_i` or `c_ij`
_IDENTIFIER = re.compile(r"[A-Za-z]\w{0,15}", re.ASCII)
_ASSIGNED = re.compile(r"(\w+)(?:\[[^=]*\])?\s*=\s*(?:\([\w ]+\)\s*)?inf\s*\.\s*read")
_TESTS = re.compile(r"t|tc|.*(test|case).*", re.IGNORECASE)


def is_name_of_tests(name: str) -> bool:
    return bool(_TESTS.fullmatch(name))


def names_of(sites: Sequence[Site], source: str) -> list[str]:
    """Prefers the name that the read states, and then its variable's. No two are equal."""
    lines = source.split("\n")
    names: list[str] = []
    for index, site in enumerate(sites):
        line = lines[site.line - 1] if 0 < site.line <= len(lines) else ""
        earlier = sum(other.line == site.line for other in sites[:index])
        stated = _INDEX.sub("", site.name) if site.role == "item" else site.name
        known = [stated, *_ASSIGNED.findall(line)[earlier : earlier + 1]]
        usual = "st" if site.kind == "text" else "abc" if site.role == "item" else "nmk"
        options = [name for name in known if _IDENTIFIER.fullmatch(name)] or [*usual]
        numbered = (f"{options[0]}{number}" for number in count(2))
        free = (name for group in (options, numbered) for name in group if name not in names)
        names.append("" if site.kind == "more" else next(free))
    return names
