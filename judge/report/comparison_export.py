"""A comparison as JSON, and as Markdown."""

import math
from collections.abc import Sequence

import msgspec

from judge.lab.compare import Comparison, Contender, Placing, Profile
from judge.lab.entrants import Skipped
from judge.lab.estimates import Estimate
from judge.report import comparison_words as words
from judge.report import markdown
from judge.report.as_json import Json, judgement_json, skipped_json

_HOT_LINES = 5


def comparison_json(comparison: Comparison, skipped: Sequence[Skipped]) -> Json:
    race = comparison.race
    return {
        "problem": comparison.problem.slug,
        "solutions": list(map(_contender_json, comparison.contenders)),
        "skipped": list(map(skipped_json, skipped)),
        "timing": {
            "cases": [case.name for case in race.cases],
            "rounds": race.rounds,
            "settled": race.settled,
            "noisy": race.noisy,
        },
        "warnings": list(words.warnings(comparison)),
        "conclusion": words.conclusion(comparison),
    }


def _contender_json(contender: Contender) -> Json:
    placing, profile = contender.placing, contender.profile
    return {
        **judgement_json(contender.judgement),
        **(_placing_json(placing) if placing else {"rank": None}),
        "counts": _profile_json(profile) if profile else None,
    }


def _placing_json(placing: Placing) -> Json:
    return {
        "rank": placing.rank,
        "cpu_s": _estimate_json(placing.timing.cpu_s),
        "start_up_s": round(placing.timing.start_up_s, 6),
        "ratio": _estimate_json(placing.ratio or Estimate(1, 1, 1)),
        "memory_bytes": _estimate_json(placing.memory_bytes),
    }


def _estimate_json(estimate: Estimate) -> Json:
    parts = msgspec.structs.asdict(estimate).items()
    return {name: round(part, 6) if math.isfinite(part) else None for name, part in parts}


def _profile_json(profile: Profile) -> Json:
    counts = profile.counts
    return {
        "case": profile.case.name,
        "complete": counts.complete,
        "lines": counts.lines,
        "deepest": counts.deepest,
        "functions": msgspec.to_builtins(counts.functions),
        "hottest": [{"line": line, "runs": runs} for line, runs in counts.hottest(_HOT_LINES)],
        "memoize": profile.memoize.name if profile.memoize else None,
    }


def comparison_markdown(comparison: Comparison, skipped: Sequence[Skipped]) -> str:
    header = ["Rank", "Solution", "Verdict", "CPU time", "Ratio", "Start-up", "Memory", "Lines run"]
    rows = [_cells(comparison, contender) for contender in comparison.best_first]
    notes = [
        *([words.method(comparison)] if comparison.ranked else []),
        *words.ties(comparison),
        *words.warnings(comparison),
        *(f"{one.label}: {words.failure(failure)}" for one, failure in comparison.failed),
        *map(str, skipped),
        *(
            f"{one.label}: {words.advice(one.profile)}"
            for one in comparison.best_first
            if one.profile and one.profile.memoize
        ),
    ]
    blocks = [
        f"### {markdown.plain(comparison.problem.title)}",
        markdown.table(header, ["--:", ":--", ":--", *["--:"] * 5], rows),
        markdown.bullets(notes),
        markdown.plain(words.conclusion(comparison)),
    ]
    return "\n\n".join(filter(None, blocks))


def _cells(comparison: Comparison, contender: Contender) -> list[str]:
    placing, profile = contender.placing, contender.profile
    named = [contender.label, str(contender.judgement.verdict)]
    lines = f"{profile.counts.lines:,}{'' if profile.counts.complete else '+'}" if profile else ""
    if not placing:
        return ["", *named, "", "", "", "", lines]
    return [words.rank(comparison, placing), *named, *words.figures(placing), lines]
