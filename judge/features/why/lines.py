"""Ranks a solution's lines by how likely each is to hold the fault."""

import math
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from judge.analysis.counts.work import Meter
from judge.features.why.evidence import Evidence
from judge.model.wording import Wording, message

MOST_LINES = 5
_RUN_S = 0.05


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


def ranked(suspicion: Mapping[int, float]) -> list[Suspect]:
    lines = sorted(suspicion, key=lambda line: (-suspicion[line], line))
    return [Suspect(line, message("Failing runs reach it.")) for line in lines[:MOST_LINES]]
