"""Ranks a solution's lines by how likely each is to hold the fault."""

import math
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from judge.analysis.counts.work import Meter
from judge.features.why.evidence import Evidence
from judge.features.why.fixing import Repair
from judge.model.wording import Wording, message

MOST_LINES = 5
_RUN_S = 0.05
_HELP_WEIGHT = 2


class Suspect(Struct, frozen=True):
    line: int
    why: Wording


def suspicion_of(meter: Meter, evidence: Evidence) -> dict[int, float]:
    """Scores from 0 to 1 each line that a failing run reached, by Ochiai's formula."""
    if not meter.is_exact:
        return {}
    failed, passed = (
        Counter(line for work in meter.measure(cases, _RUN_S) for line in work.lines)
        for cases in (evidence.failing, evidence.passing)
    )
    failures = len(evidence.failing)
    return {
        line: times / math.sqrt(failures * (times + passed[line])) for line, times in failed.items()
    }


def ranked(suspicion: Mapping[int, float], repair: Repair) -> list[Suspect]:
    """Puts the lines of the fix first. Where a change helps says more than what runs reach."""
    fixed, helped = repair.fix.lines if repair.fix else (), repair.helped

    def order(line: int) -> tuple[bool, float, int]:
        score = _HELP_WEIGHT * helped.get(line, 0) + suspicion.get(line, 0)
        return line not in fixed, -score, line

    def why(line: int) -> Wording:
        if line in fixed:
            return message("A fix changes the code here.")
        if line in helped:
            return message("A change to this line mends some of the failures.")
        return message("Failing runs reach it.")

    lines = sorted({*fixed, *helped, *suspicion}, key=order)
    return [Suspect(line, why(line)) for line in lines[:MOST_LINES]]
