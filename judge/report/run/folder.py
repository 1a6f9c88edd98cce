"""Prints one table for a folder of solutions to many problems."""

from collections.abc import Iterable, Sequence

import click

from judge.features.run.folder import OldSolution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, first_line, message, tr, wording_of
from judge.report.as_json import Json, judgement_json
from judge.report.run.coverage import doubtful_remark, fails_only_drawn
from judge.report.terminal import text
from judge.report.terminal.failure import failure_in_short

_PROBLEM_CELLS = 20
_COVERAGE: dict[str, Wording] = {
    "samples": message("samples only"),
    "small": message("small cases only"),
    "full": "",
}


def print_table(coming: Iterable[OldSolution], found: Sequence[OldSolution]) -> list[OldSolution]:
    """Prints a row for each as it is judged."""
    width = min(_PROBLEM_CELLS, max(text.cells(text.visible(one.problem)) for one in found))
    done = []
    for one in coming:
        done.append(one)
        judgement, problem = one.judgement, text.padded(text.visible(one.problem), width)
        lead = text.badge(judgement.verdict) if judgement else "-- "
        usage = (
            text.usage_columns(judgement.cpu_s, judgement.memory_bytes) if judgement else " " * 16
        )
        click.echo(f"{lead} {problem}  {usage}  {text.visible(str(one.path))}")
        text.say_wrapped(_remark(one), indent=4, dim=True)
    verdicts = [one.judgement.verdict if one.judgement else None for one in done]
    click.echo(f"\n{text.verdict_totals(verdicts)}")
    if set(verdicts) - {Verdict.AC, None}:
        text.say(tr("`judge run FILE` explains a failure."), dim=True)
    return done


def folder_json(done: Sequence[OldSolution]) -> Json:
    return {
        "solutions": [
            {"problem": one.problem, "coverage": one.coverage}
            | judgement_json(one.judgement)
            | {"name": one.path.as_posix()}
            for one in done
            if one.judgement
        ],
        "not_judged": [
            {"name": one.path.as_posix(), "problem": one.problem or None, "reason": _reason(one)}
            for one in done
            if not one.judgement
        ],
    }


def _remark(one: OldSolution) -> Wording:
    if not one.judgement:
        return _reason(one)
    if failure := one.judgement.first_failure:
        remark = failure_in_short(failure)
        if one.may_be_right:
            return tr("{remark} (it may still be right: run it alone to see why)", remark=remark)
        if fails_only_drawn(one.judgement):
            return tr("{remark} (only on cases that we drew)", remark=remark)
        return remark
    if doubtful := one.judgement.doubtful_failure:
        return doubtful_remark(doubtful)
    return _COVERAGE[one.coverage]


def _reason(one: OldSolution) -> Wording:
    return first_line(wording_of(getattr(one.error, "message", one.error)))
