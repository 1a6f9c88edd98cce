"""Writes the parts of the JSON that several commands share."""

import json

import click
from msgspec.structs import asdict

from judge.features.prepare.variants import Skipped
from judge.model.limits import Limits
from judge.model.problem import Problem
from judge.model.result import Judgement, Result
from judge.model.run import Run
from judge.model.verdict import Verdict
from judge.model.wording import Message
from judge.report.terminal.text import decoded

FORMAT = 1
_INPUT_BYTES = 1000

Json = dict[str, object]


def json_text(document: Json) -> str:
    return json.dumps(
        {"format": FORMAT, **document}, ensure_ascii=False, allow_nan=False, default=Message.__str__
    )


def print_json(document: Json) -> None:
    # As bytes, so that it is UTF-8 whatever the locale. A lone surrogate becomes its JSON escape.
    click.echo(json_text(document).encode(errors="backslashreplace"))


def problem_json(problem: Problem) -> str | None:
    return None if problem.is_ad_hoc else problem.slug


def judgement_json(judgement: Judgement) -> Json:
    return {
        "name": judgement.solution.name,
        "verdict": judgement.verdict,
        "passed": judgement.passed,
        "cases": [result_json(result) for result in judgement.results],
        "limits": judgement.limits and limits_json(judgement.limits),
    }


def result_json(result: Result) -> Json:
    document: Json = {
        "name": result.case.name,
        "verdict": result.verdict,
        **usage_json(result.run),
        "message": result.message,
        "hint": result.hint,
    }
    document |= case_flags(result.case.drawn, result.case.is_checked, result.counts)
    if result.verdict is not Verdict.AC and not result.counts:
        document["input"] = decoded(result.case.input, _INPUT_BYTES)
    if result.detail:
        document["detail"] = result.detail
    if result.transcript:
        document["transcript"] = list(map(asdict, result.transcript))
    return document


def usage_json(run: Run | None) -> Json:
    return {
        "cpu_s": round(run.cpu_s, 6) if run else 0.0,
        "wall_s": round(run.wall_s, 6) if run else 0.0,
        "memory_bytes": run.memory_bytes if run else 0,
    }


def case_flags(drawn: bool, checked: bool, counted: bool) -> Json:
    """Returns only the flags that differ from an ordinary case's."""
    unusual = {"drawn": drawn, "checked": not checked, "counted": not counted}
    return {key: key == "drawn" for key, is_so in unusual.items() if is_so}


def limits_json(limits: Limits) -> Json:
    return asdict(limits)


def skipped_json(skipped: Skipped) -> Json:
    return {"name": skipped.solution.name, "reason": skipped.reason}
