"""Prints one problem's statement."""

from collections.abc import Sequence

import click
from rich import box
from rich.console import Console
from rich.markdown import Markdown
from rich.table import Table

from judge.cases.obstacle import why_no_verdict
from judge.features.show import format_text, how_to_add_statement
from judge.model.check import Checker
from judge.model.doctests import as_doctest
from judge.model.levels import level_of
from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Case, Problem
from judge.model.tags import tags_of
from judge.model.wording import Wording, in_english, joined, tr
from judge.report.as_json import Json, limits_json
from judge.report.rules import rule_facts, rules_json
from judge.report.terminal import text

_SAMPLE_BYTES = 1 << 20
_SAMPLE_LINES = 40


def print_problem(problem: Problem) -> None:
    out, problem = console(), problem.translated()
    statement = problem.statement or f"# {problem.title}"
    out.print(
        Markdown("\n".join(text.visible_lines(statement.replace("\u00a0", " "))), hyperlinks=False)
    )
    out.print()
    if not problem.statement:
        _print_format(problem)
    limits, io = problem.limits, problem.io
    files = [
        io.input and tr("input in {input}", input=io.input),
        io.output and tr("output in {output}", output=io.output),
    ]
    facts = {
        tr("Limits"): f"{time_limit(problem)} CPU, {format_bytes(limits.memory_bytes)}",
        tr("Level"): level.name if (level := level_of(problem.level)) else "",
        tr("Tags"): ", ".join(tag.name for tag in tags_of(problem.tags)),
        tr("Allowances"): "; ".join(
            f"{name} {problem.limits_for(name)}" for name in problem.allowances
        ),
        tr("Files"): ", ".join(filter(None, files)),
        tr("Standard"): problem.standard or "",
        **rule_facts(problem.rules),
        tr("Function"): str(problem.function or ""),
        tr("Variants"): ", ".join(variant.name for variant in problem.variants),
        tr("Source"): problem.source,
    }
    table = new_table()
    table.show_header = False
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    for label, fact in facts.items():
        if fact:
            table.add_row(label, text.visible(fact))
    out.print(table)
    if obstacle := why_no_verdict(problem):
        text.say_wrapped(joined(" ", [obstacle.reason, obstacle.advice]), fg="yellow")
    if advice := how_to_add_statement(problem):
        text.say_wrapped(advice, dim=True)
    _print_samples(problem, () if problem.interactive else problem.samples)


def print_examples(problem: Problem, examples: Sequence[Case], fault: Wording) -> None:
    click.echo()
    if examples:
        text.say_wrapped(about_examples(problem), dim=True)
        _print_samples(problem, examples)
    else:
        text.say_wrapped(joined(" ", [tr("No example could be made."), fault]), fg="yellow")


def about_examples(problem: Problem) -> str:
    made = tr(
        "This problem came without samples. judge made these examples, "
        "with the reference's answers."
    )
    several = tr("Other answers may be right too.")
    return f"{made} {several}" if isinstance(problem.check, Checker) else made


def about_format(problem: Problem) -> str:
    if problem.input_format:
        return tr("This is the format that problem.yaml describes.")
    return tr("This is the format that the problem's validator accepts.")


def _print_format(problem: Problem) -> None:
    out = console()
    if format := format_text(problem):
        out.print(tr("Input"), style="bold")
        text.say_wrapped(about_format(problem), indent=2, dim=True)
        for line in text.visible_lines(format):
            out.print(f"  {line}", soft_wrap=True)
        out.print()


def _print_samples(problem: Problem, cases: Sequence[Case]) -> None:
    out = console()
    for case in cases:
        out.print()
        out.print(text.visible(case.name), style="bold")
        if problem.is_doctest(case):
            _print_lines(as_doctest(case.input, case.answer))
            continue
        for part, label in (("input", tr("input")), ("output", tr("output"))):
            out.print(f"  {label}", style="dim")
            _print_lines(_shown(case)[part])


def _print_lines(sample: str) -> None:
    out, lines = console(), text.visible_lines(sample)
    for line in [*lines[:_SAMPLE_LINES], *["⋮"] * (len(lines) > _SAMPLE_LINES)]:
        out.print(f"    {line}", soft_wrap=True)


def problem_json(problem: Problem, made: Sequence[Case]) -> Json:
    samples = _samples(problem)
    examples = samples or map(_shown, made)
    with in_english():
        format = format_text(problem)
    return summary_json(problem) | {
        "statement": problem.statement,
        "tags": problem.tags,
        "level": problem.level or None,
        "samples": samples,
        "input_format": format or None,
        "examples": [{"input": one["input"], "output": one["output"]} for one in examples],
        "examples_are_made": bool(made),
    }


def summary_json(problem: Problem) -> Json:
    return {
        "problem": problem.slug,
        "title": problem.title,
        "source": problem.source,
        "limits": limits_json(problem.limits) | ({"cpu_s": None} if problem.timing else {}),
        "limits_by_language": {
            name: limits_json(problem.limits_for(name)) for name in problem.allowances
        },
        "function": problem.function and str(problem.function),
        "rules": rules_json(problem.rules),
        "variants": [variant.name for variant in problem.variants],
    }


def console() -> Console:
    """Turns off markup and emoji codes, so that users' text needs only `text.visible`."""
    return Console(markup=False, emoji=False, highlight=False, width=text.terminal_width())


def new_table() -> Table:
    return Table(
        box=box.SIMPLE_HEAD, header_style="dim", border_style="dim", pad_edge=False, show_edge=False
    )


def time_limit(problem: Problem) -> str:
    if problem.timing:
        return tr("{multiplier:g} times the jury's", multiplier=problem.timing.multiplier)
    return format_seconds(problem.limits.cpu_s)


def _samples(problem: Problem) -> list[dict[str, str]]:
    """An interactive problem's case holds the interactor's secret, and is no example."""
    return [] if problem.interactive else [_in_json(problem, one) for one in problem.samples]


def _in_json(problem: Problem, case: Case) -> dict[str, str]:
    doctest = {"doctest": as_doctest(case.input, case.answer)} if problem.is_doctest(case) else {}
    return _shown(case) | doctest


def _shown(case: Case) -> dict[str, str]:
    return {
        "name": case.name,
        "input": text.decoded(case.input, _SAMPLE_BYTES),
        "output": text.decoded(case.answer, _SAMPLE_BYTES),
    }
