"""Reports what `judge stress` and `judge run --shrink` found."""

import click
from msgspec.structs import replace

from judge.cases.shrinking import Finding
from judge.model.data import data_size, read_data
from judge.model.limits import format_bytes
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.as_json import Json
from judge.report.certainty import conditions_in_doubt, print_certainty
from judge.report.terminal import text
from judge.report.terminal.failure import print_failure

_INPUT_LINES = 40


def print_finding(finding: Finding, seed: int) -> None:
    text.print_title(finding.solution.name, _outcome(finding), text.dim(f"--seed {seed}"))
    if finding.reference and finding.reference.files == finding.solution.files:
        _note(tr("This is the reference itself. Name another solution with --against."))
    if finding.rejected:
        _note(tr("A validator rejected {inputs}.", inputs=text.counted(finding.rejected, "input")))
    _print_failures(finding)
    if finding.saved:
        click.echo()
        text.say(tr("Saved as {saved}", saved=text.short_path(finding.saved)))


def _outcome(finding: Finding) -> str:
    runs = text.counted(finding.runs, "run")
    if not finding.reference:
        if finding.failure:
            return tr("failed within {runs}", runs=runs)
        return tr("no failure in {runs}", runs=runs)
    reference = text.visible(finding.reference.name)
    if finding.failure and finding.failure.case.doubtful:
        return tr(
            "possibly failed within {runs} against {reference}", runs=runs, reference=reference
        )
    if finding.failure:
        return tr("failed within {runs} against {reference}", runs=runs, reference=reference)
    return tr("no failure in {runs} against {reference}", runs=runs, reference=reference)


def print_shrunk(finding: Finding) -> None:
    if not finding.failure and not (finding.reference_failures or finding.disputed):
        _note(tr("Not shrunk: the case does not fail again when the reference gives the answer."))
    _print_failures(finding)


def print_worst(finding: Finding) -> None:
    if finding.worst:
        found = tr("Found as the input that costs it most: {shape}", shape=finding.worst)
        text.say_wrapped(found, indent=4, dim=True)


def finding_json(finding: Finding) -> Json:
    failure, loose = finding.failure, finding.loose_problem
    return {
        "found": failure is not None,
        "certain": failure is not None and not failure.case.doubtful,
        "runs": finding.runs,
        "verdict": failure and failure.verdict,
        "input": failure and text.decoded(failure.case.input),
        "expected": failure and text.decoded(failure.case.answer),
        "actual": failure and output_text(finding.output, failure),
        "message": failure and failure.message,
        "hint": failure and failure.hint,
        "worst": finding.worst or None,
        "shrink_runs": finding.shrink_runs,
        "reference_failures": finding.reference_failures,
        "may_break": conditions_in_doubt(loose, failure.case) if loose and failure else [],
        "complete": not (finding.interrupted or finding.out_of_time),
    }


def output_text(output: bytes | None, failure: Result) -> str:
    """With no whole output, it gives the part that the failure kept."""
    if output is not None or not (shown := failure.actual):
        return text.decoded(output or b"")
    return "".join(f"{line}\n" for line in (*shown.before, shown.text or "", *shown.after))


def _print_failures(finding: Finding) -> None:
    if (own := finding.first_reference_failure) and finding.reference:
        _note(
            tr(
                "{reference} itself failed on {inputs}, which went unjudged. The first, of "
                "{size}: {verdict}, {reason}",
                reference=finding.reference.name,
                inputs=text.counted(finding.reference_failures, "input"),
                size=format_bytes(data_size(own.case.input)),
                verdict=own.verdict,
                reason=own.message,
            )
        )
        if own.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
            _note(tr("Inputs as large as that were left out afterwards."))
    if finding.disputed:
        inputs = text.counted(finding.disputed, "input")
        _note(
            tr(
                "The problem's references disagree or overflow on {inputs}, which went unjudged.",
                inputs=inputs,
            )
        )
    if finding.interrupted or finding.out_of_time:
        cause = tr("Interrupted") if finding.interrupted else tr("Shrinking ran out of time")
        _note(
            tr("{cause}: this is the smallest input so far.", cause=cause)
            if finding.failure
            else f"{cause}."
        )
    if (failure := finding.failure) and (found := finding.found):
        shrunk = read_data(failure.case.input) != read_data(found.input)
        label = (
            tr("shrunk from {size}", size=format_bytes(data_size(found.input)))
            if shrunk
            else tr("as found")
        )
        if finding.output is None:
            _note(
                tr("It does not fail every time: on another run, this input got the right answer.")
            )
        click.echo()
        named = replace(failure, case=replace(failure.case, name=label))
        print_failure(named, input_lines=_INPUT_LINES)
        print_worst(finding)
        if finding.loose_problem and (shrunk or finding.runs):
            print_certainty(finding.loose_problem, failure)


def _note(sentence: str) -> None:
    text.say(sentence, fg="yellow")
