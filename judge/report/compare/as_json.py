"""Writes a comparison as JSON."""

import math

import msgspec

from judge.analysis.counts.profile import Profile
from judge.analysis.statistics import Estimate
from judge.features.compare.comparison import (
    Candidate,
    Comparison,
    Input,
    Outcome,
    Outputs,
    Ranking,
)
from judge.model.wording import in_english
from judge.report.as_json import Json, judgement_json, problem_json, skipped_json
from judge.report.compare import words
from judge.report.compare.conclusion import conclusion
from judge.report.scale.as_json import formula_json
from judge.report.terminal.text import decoded

_HOT_LINES = 5
_INPUT_BYTES = 1000


@in_english()
def comparison_json(comparison: Comparison) -> Json:
    rounds = comparison.rounds
    return {
        "problem": problem_json(comparison.problem),
        "solutions": [_candidate_json(comparison, one) for one in comparison.candidates],
        "skipped": list(map(skipped_json, comparison.skipped)),
        "inputs": [_input_json(comparison, one) for one in comparison.inputs],
        "reversals": [
            {"input": one.input.name, "faster": one.faster.label, "slower": one.slower.label}
            for one in comparison.reversals
        ],
        "outputs": comparison.outputs and _outputs_json(comparison.outputs),
        "timing": {
            "cases": [one.name for one in comparison.inputs],
            "rounds": rounds.count,
            "settled": rounds.settled,
            "noisy": rounds.noisy,
        },
        "warnings": list(words.warnings(comparison)),
        "conclusion": conclusion(comparison),
    }


def _input_json(comparison: Comparison, input: Input) -> Json:
    return {
        "name": input.name,
        "kind": input.kind,
        "description": input.description,
        "sizes": dict(input.sizes),
        "doubtful": input.case.doubtful,
        "input": decoded(input.case.input, _INPUT_BYTES),
        "worst_for": [one.label for one in comparison.hurt_by(input)],
    }


def _outputs_json(outputs: Outputs) -> Json:
    differences = [
        {
            "name": one.label,
            "other": one.other,
            "line": one.line,
            "text": one.result.actual and one.result.actual.text,
            "other_text": one.result.expected and one.result.expected.text,
        }
        for one in outputs.differences
    ]
    return {"agree": not differences, "differences": differences}


def _candidate_json(comparison: Comparison, candidate: Candidate) -> Json:
    ranking, profile, curve = candidate.ranking, candidate.profile, candidate.curve
    sizes = comparison.scaling.sizes if comparison.scaling else ()
    return {
        **judgement_json(candidate.judgement),
        **(_ranking_json(ranking) if ranking else {"rank": None}),
        "worst_input": candidate.worst and candidate.worst.name,
        "times": list(map(_outcome_json, candidate.outcomes.values())),
        "time_formula": curve and formula_json(curve.time, sizes),
        "memory_formula": curve and formula_json(curve.memory, sizes),
        "counts": profile and candidate.profiled and _profile_json(profile, candidate.profiled),
    }


def _outcome_json(outcome: Outcome) -> Json:
    return {
        "input": outcome.input.name,
        "verdict": outcome.result.verdict,
        "cpu_s": outcome.timing and _estimate_json(outcome.timing.cpu_s),
    }


def _ranking_json(ranking: Ranking) -> Json:
    cpu_s = ranking.timing.cpu_s
    if ranking.unfinished:
        cpu_s = Estimate(cpu_s.value, cpu_s.value, math.inf)
    return {
        "rank": ranking.rank,
        "cpu_s": _estimate_json(cpu_s),
        "start_up_s": round(ranking.timing.start_up_s, 6),
        "ratio": _estimate_json(ranking.ratio or Estimate(1, 1, 1)),
        "memory_bytes": _estimate_json(ranking.memory_bytes),
    }


def _estimate_json(estimate: Estimate) -> Json:
    parts = msgspec.structs.asdict(estimate).items()
    return {name: round(part, 6) if math.isfinite(part) else None for name, part in parts}


def _profile_json(profile: Profile, input: Input) -> Json:
    hottest = [
        {
            "line": one.line,
            "runs": one.runs,
            "share": round(one.share, 4),
            "built_in": one.built_in or None,
        }
        for one in profile.hot[:_HOT_LINES]
    ]
    return {
        "case": input.name,
        "sizes": dict(input.sizes),
        "complete": profile.complete,
        "lines": profile.lines,
        "deepest": profile.deepest,
        "functions": msgspec.to_builtins(profile.functions),
        "hottest": hottest,
        "memoize": profile.memoize.name if profile.memoize else None,
    }
