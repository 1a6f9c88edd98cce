"""testcase-ac's validators allow 100,000 tests in one input where the statement gives no bound.

The site's own inputs then hold few, and a solution that it accepts may be far too slow for so many.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.model.wording import message

if TYPE_CHECKING:
    from judge.inputs.choices.record import Site

_UNSTATED = 100_000
_AT_MOST_THAT = r"\s*(?:≤|<=|\\leq?)\s*(?:100\\?,?000|10\^\{?5)(?!\\?,?\d)"
FEW_TESTS = 10
MANY_TESTS = "drawn-many-tests"  # the one case that has more. It does not count
DOUBT = message(
    "It has up to 100,000 tests in one input, which the validator allows. Your solution must pass "
    "it only if the statement allows that many too."
)


def has_unstated_count(sites: Sequence["Site"], source: str, statement: str) -> bool:
    """Says whether the first site counts the tests, with a bound that the statement may lack."""
    from judge.inputs.choices.scale.names import is_name_of_tests, names_of

    if not (sites and sites[0].role == "size" and sites[0].greatest == _UNSTATED):
        return False
    name = names_of(sites, source)[0]
    if re.search(rf"\b{name}{_AT_MOST_THAT}", statement, re.ASCII):
        return False
    # Some validators also number N items or Q queries as tests. `CHECK` marks a guessed bound.
    is_numbered = "setTestCase" in source and (name not in "nNqQ" or "// CHECK" in source)
    return is_numbered or is_name_of_tests(name)
