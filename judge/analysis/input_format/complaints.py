"""The checks of a validator that are not put into words, and what it says when they fail."""

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from judge.analysis.input_format.effects import CHECKS, arguments_of, called_name
from judge.analysis.input_format.expressions import Variables
from judge.analysis.input_format.outline import Condition, Step, every_step
from judge.judging.harness.syntax import walk

_PLACEHOLDER = r"%[-+ 0#]*\d*(?:\.\d+)?(?:ll|l|z|L|I64)?[a-zA-Z]"
_WHAT_WAS_FOUND = re.compile(
    rf"(?:[,:;]| \(|,? but)\s*(?:but )?(?:got|found|was)\b.*{_PLACEHOLDER}.*"
    rf"|:(?!.*[^%l][a-z]{{3}}).*{_PLACEHOLDER}.*"  # values, and no more words
)


def other_checks(root: Node, worded: Mapping[int, Condition], steps: Sequence[Step]) -> list[Node]:
    shown = list(every_step(steps))
    checks = (
        one for one in walk(root) if called_name(one) in CHECKS or one.type == "throw_statement"
    )
    return [one for one in checks if worded.get(one.id) not in shown]


def complaints(checks: Sequence[Node]) -> tuple[str, ...]:
    texts = (Variables().meaning(one) for check in checks for one in arguments_of(check)[1:3])
    shortened = (_WHAT_WAS_FOUND.sub("", text) for text in texts if isinstance(text, str))
    plain = (re.sub(_PLACEHOLDER, "_", text.replace("%%", "\0")) for text in shortened)
    lines = (" ".join(text.replace("\0", "%").split()) for text in plain)
    return tuple(dict.fromkeys(line for line in lines if " " in line and line.isprintable()))
