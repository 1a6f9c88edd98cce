"""Prints one problem's statement."""

from rich import box
from rich.console import Console
from rich.markdown import Markdown
from rich.table import Table

from judge.cases.obstacle import why_no_verdict
from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Problem
from judge.model.wording import joined, tr
from judge.report.as_json import Json, limits_json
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
    limits, io = problem.limits, problem.io
    files = [
        io.input and tr("input in {input}", input=io.input),
        io.output and tr("output in {output}", output=io.output),
    ]
    facts = {
        tr("Limits"): f"{time_limit(problem)} CPU, {format_bytes(limits.memory_bytes)}",
        tr("Allowances"): "; ".join(
            f"{name} {problem.limits_for(name)}" for name in problem.allowances
        ),
        tr("Files"): ", ".join(filter(None, files)),
        tr("Standard"): problem.standard or "",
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
    for sample in _samples(problem):
        out.print()
        out.print(text.visible(sample["name"]), style="bold")
        for part, label in (("input", tr("input")), ("output", tr("output"))):
            lines = text.visible_lines(sample[part])
            out.print(f"  {label}", style="dim")
            for line in [*lines[:_SAMPLE_LINES], *["⋮"] * (len(lines) > _SAMPLE_LINES)]:
                out.print(f"    {line}", soft_wrap=True)


def problem_json(problem: Problem) -> Json:
    return summary_json(problem) | {"statement": problem.statement, "samples": _samples(problem)}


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
    return [
        {
            "name": case.name,
            "input": text.decoded(case.input, _SAMPLE_BYTES),
            "output": text.decoded(case.answer, _SAMPLE_BYTES),
        }
        for case in problem.samples
        if not problem.interactive  # such a case holds the interactor's secret, not an example
    ]
