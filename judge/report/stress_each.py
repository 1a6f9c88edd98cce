"""Reports what `judge stress --each` found."""

import click
from msgspec.structs import replace

from judge.features.stress_each import ClassFindings, Offered
from judge.model.result import Judgement
from judge.model.wording import tr
from judge.report.as_json import Json
from judge.report.points import score
from judge.report.run.coverage import may_break
from judge.report.stress import output_text
from judge.report.terminal import text
from judge.report.terminal.failure import field_width, print_failure, print_field

_INPUT_LINES = 20
_NAMES_SHOWN = 10
_FEWEST_OPINIONS = 3


def print_class_findings(found: ClassFindings, seed: int, rejudge: str) -> None:
    """`rejudge` is the command that grades the class."""
    accepted = tr("{accepted:,} of {files:,} accepted", accepted=found.accepted, files=found.files)
    text.print_title(found.problem.slug, accepted, text.dim(f"--seed {seed}"))
    for one in found.not_judged:
        _note(tr("{name} was not judged: {reason}", name=one.name, reason=one.reason))
    for offered in found.inputs:
        _print_input(found, offered)
    if found.disputed:
        _print_input(found, found.disputed)
        _note(tr("This input is left out. To keep it, run `judge stress --save` on one of them."))
    click.echo()
    if found.doubtful:
        _note(
            tr(
                "Some fail only on inputs that the problem may not allow: {names}. "
                "Run `judge stress` on one to see why.",
                names=_listed(found.doubtful),
            )
        )
    if not found.inputs:
        _print_nothing_to_keep(found)
        return
    if not found.problem.input_format:
        text.say_wrapped(may_break(found.problem), dim=True)
    text.say(
        tr("With these inputs as cases, grades that change: {count:,}", count=len(found.changes))
    )
    rows = [
        [text.visible(one.name), f"{_grade(one.before)} → {_grade(one.after)}"]
        for one in found.changes
    ]
    for line in text.aligned(rows):
        click.echo(f"    {line}")
    click.echo()
    if found.inputs[0].saved:
        text.say(tr("To rejudge the class: {command}", command=rejudge))
    else:
        text.say(tr("Nothing is saved yet. To keep these inputs as cases, add --save."))


def class_findings_json(found: ClassFindings) -> Json:
    return {
        "problem": found.problem.slug,
        "files": found.files,
        "accepted": found.accepted,
        "found": bool(found.inputs),
        "inputs": [_input_json(found, one) for one in found.inputs],
        "disputed": found.disputed and _input_json(found, found.disputed),
        "doubtful": found.doubtful,
        "changes": [
            {"name": one.name, "before": _grade_json(one.before), "after": _grade_json(one.after)}
            for one in found.changes
        ],
        "not_judged": [{"name": one.name, "reason": one.reason} for one in found.not_judged],
    }


def _print_input(found: ClassFindings, offered: Offered) -> None:
    failures = offered.found.failures
    name, failure = next(iter(failures.items()))
    click.echo()
    print_failure(replace(failure, case=replace(failure.case, name=name)), input_lines=_INPUT_LINES)
    names = f"{len(failures):,}: {_listed(list(failures))}"
    print_field(tr("exposes"), text.wrapped(text.visible(names), field_width()))
    if _most_disagree(found, offered):
        _note(
            tr(
                "Most accepted programs fail here. Check that the reference is right, and that "
                "the statement allows this input."
            )
        )
    if offered.saved:
        text.say(tr("Saved as {saved}", saved=text.short_path(offered.saved)), indent=4)


def _print_nothing_to_keep(found: ClassFindings) -> None:
    if not found.accepted:
        text.say(tr("No program is accepted, so there is nothing to search against."))
    elif not found.shared_inputs:
        _note(tr("No small input could be made and answered. Run `judge stress` on one file."))
    else:
        text.say(tr("No input to keep was found. Only small inputs were tried."))


def _input_json(found: ClassFindings, offered: Offered) -> Json:
    case, failures = offered.found.case, offered.found.failures
    return {
        "input": text.decoded(case.input),
        "expected": text.decoded(case.answer),
        "actual": output_text(offered.output, next(iter(failures.values()))),
        "solutions": [
            {"name": name, "verdict": one.verdict, "message": one.message}
            for name, one in failures.items()
        ],
        "most_disagree": _most_disagree(found, offered),
        "saved": offered.saved and str(offered.saved),
    }


def _most_disagree(found: ClassFindings, offered: Offered) -> bool:
    is_most = (
        found.accepted >= _FEWEST_OPINIONS and 2 * len(offered.found.failures) > found.accepted
    )
    return is_most or offered is found.disputed


def _grade(judgement: Judgement) -> str:
    return f"{judgement.verdict} {score(judgement.points, None)}".strip()


def _grade_json(judgement: Judgement) -> Json:
    return {"verdict": judgement.verdict, "points": judgement.points}


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))


def _note(sentence: str) -> None:
    text.say_wrapped(sentence, fg="yellow")
