"""Prints one solution's results on a terminal."""

import click

from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Problem
from judge.model.result import Judgement, Result
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import tr, worded
from judge.report.run.coverage import warnings_about
from judge.report.terminal import text
from judge.report.terminal.errors import print_warning
from judge.report.terminal.failure import print_failure
from judge.storage.found import PREFIX

_LISTED_CASES = 25


def print_heading(problem: Problem, suite: Suite) -> None:
    name = f"{text.visible(problem.slug)}, " if "/" in problem.slug else ""
    facts = text.dim(f"{name}{text.counted(len(suite.cases), 'case')}, {problem.limits}")
    text.print_title(problem.translated().title, facts)
    text.say_wrapped(_origins(problem, suite), dim=True)
    for warning in warnings_about(problem, suite):
        print_warning(warning)


def _origins(problem: Problem, suite: Suite) -> str:
    drawn = sum(case.drawn and not case.name.startswith(PREFIX) for case in suite.cases)
    parts = []
    if drawn and problem.input_format:
        parts.append(
            tr("{drawn} are ours, drawn from its description of the input (drawn-*).", drawn=drawn)
        )
    elif drawn:
        parts.append(tr("{drawn} are ours, drawn from its validator (drawn-*).", drawn=drawn))
    if found := sum(case.drawn for case in suite.cases) - drawn:
        parts.append(tr("Earlier searches found {found} (found-*).", found=found))
    reference = problem.reference if suite.is_generated else None
    if reference and problem.has_saved_reference:
        parts.append(
            tr(
                "The answers come from {reference}, which the site accepted.",
                reference=reference.name,
            )
        )
    elif reference and reference.path and reference.path.parent != problem.folder:
        parts.append(tr("The answers come from your {reference}.", reference=reference.name))
    if suite.dropped:
        first = suite.dropped[0]
        what = f"{first.name} ({worded(first.reason):.120})"
        more = len(suite.dropped) - 1
        parts.append(
            tr("Left out: {what} and {more} more.", what=what, more=more)
            if more
            else tr("Left out: {what}.", what=what)
        )
    return " ".join(parts)


def print_judgement(judgement: Judgement, cases: int, rerun: str | None) -> None:
    click.echo()
    if judgement.verdict is not Verdict.CE:
        _print_cases(judgement.results)
    if judgement.first_failure:
        print_failure(judgement.first_failure, rerun)
        click.echo()
    elif doubtful := judgement.doubtful_failure:
        if doubtful.case.disputed:
            click.secho(tr("Not counted, since two accepted solutions disagree here:"), fg="yellow")
        else:
            click.secho(tr("Not counted, since this input may be invalid:"), fg="yellow")
        print_failure(doubtful)
        click.echo()
    untried = 0 if judgement.verdict is Verdict.CE else cases - len(judgement.results)
    remark = text.dim("; " + tr("{untried} not tried", untried=untried)) if untried else ""
    click.echo(summary(judgement) + remark)
    timeouts = sum(result.verdict is Verdict.TLE for result in judgement.results)
    ended_in_timeouts = timeouts > 1 and judgement.results[-1].verdict is Verdict.TLE
    if untried and ended_in_timeouts and not judgement.groups:
        why = tr("the larger cases were skipped after {timeouts} timeouts", timeouts=timeouts)
        text.say(why, indent=4, dim=True)
    if judgement.allowed_for and judgement.verdict is not Verdict.CE:
        text.say(allowance_text(judgement), indent=4, dim=True)


def allowance_text(judgement: Judgement) -> str:
    return tr(
        "limits for {allowed_for}: {limits}",
        allowed_for=judgement.allowed_for,
        limits=judgement.limits,
    )


def summary(judgement: Judgement) -> str:
    name = text.bold(judgement.solution.name)
    judged = sum(result.counts for result in judgement.results)
    line = f"{text.badge(judgement.verdict, bool(judged))} {name}"
    if judgement.verdict is Verdict.CE:
        return line
    return f"{line}   " + tr(
        "{passed}/{judged} passed, at most {time} and {memory}",
        passed=judgement.passed,
        judged=judged,
        time=format_seconds(judgement.cpu_s),
        memory=format_bytes(judgement.memory_bytes),
    )


def _print_cases(results: tuple[Result, ...]) -> None:
    """Prints all of a short list, and only the first failures of a long one."""
    failures = [result for result in results if result.verdict is not Verdict.AC]
    listed = results if len(results) <= _LISTED_CASES else failures[:_LISTED_CASES]
    names = text.column((result.case.name for result in listed), widest=40)
    for name, one in zip(names, listed, strict=True):
        usage = text.usage_columns(one.run.cpu_s, one.run.memory_bytes) if one.run else ""
        click.echo(
            f"  {text.case_columns(name, one.verdict, usage, one.case.is_checked, one.counts)}"
        )
    if (more := len(failures) - len(listed)) > 0:
        text.say(tr("and {count} more failures", count=more), indent=2, dim=True)
    if listed:
        click.echo()
