"""Prints alternatives side by side on a terminal."""

from string import ascii_uppercase
from typing import Any

import click

from judge.features.compare.comparison import Candidate, Comparison
from judge.model.wording import Wording, tr, worded
from judge.report.compare import figures, why, words
from judge.report.compare.conclusion import conclusion
from judge.report.run.terminal import print_heading
from judge.report.terminal import text
from judge.report.terminal.failure import failure_in_short

_LEAD = 9  # cells before a name, for its rank and verdict
_NAME_CELLS = range(8, 31)
_BAR_CELLS = range(6, 17)
_EIGHTHS = " ▏▎▍▌▋▊▉"
_WIDEST_PROSE = 100
_FEW_PROFILES = 3  # more than these get one hot line each, so that all fits a screen
_HOT_LINES = 3
_TIME_CELLS = 11  # of a column in the table of inputs


def print_comparison(comparison: Comparison) -> None:
    problem = comparison.problem
    if problem.is_ad_hoc:
        text.print_title(words.input_name(comparison.inputs[0]), text.dim(str(problem.limits)))
    else:
        print_heading(problem, comparison.suite)
    for line in words.allowances(comparison):
        _say(line, indent=0, dim=True)
    click.echo()
    _print_standings(comparison)
    if comparison.finished:
        click.echo()
        _say(words.method(comparison), dim=True)
    for sentence in words.ties(comparison):
        _say(sentence)
    for sentence in (*words.differences(comparison), *words.warnings(comparison)):
        _say(sentence, fg="yellow")
    if words.has_several_inputs(comparison):
        _print_inputs(comparison)
    _print_growth(comparison)
    _print_why(comparison)
    click.echo()
    _say(conclusion(comparison), indent=0, bold=True)


def _print_standings(comparison: Comparison) -> None:
    headings = tr("CPU time"), tr("ratio"), tr("start-up"), tr("memory")
    cells = [figures.figures(ranking) for _, ranking in comparison.ranked]
    header, *rows = text.aligned([headings, *cells], right=range(len(headings)))
    room = text.terminal_width() - 1 - _LEAD - text.cells(header) - 2
    longest = max(text.cells(text.visible(one.label)) for one in comparison.candidates)
    width = max(_NAME_CELLS[0], min(longest, room, _NAME_CELLS[-1]))
    bar_cells, indent = min(room - width - 2, _BAR_CELLS[-1]), _LEAD + width + 2
    slowest_s = max((ranking.timing.cpu_s.value for _, ranking in comparison.finished), default=0)
    has_bars = bar_cells in _BAR_CELLS and any(it.rank > 1 for _, it in comparison.finished)
    if rows:
        click.echo(text.dim(" " * (indent + (bar_cells + 2 if has_bars else 0)) + header))
    for at, one in enumerate(comparison.best_first):  # those with a rank come first
        lines = rows[at : at + 1]
        if one.ranking and has_bars:
            share = 1 if one.ranking.unfinished else one.ranking.timing.cpu_s.value / slowest_s
            colour = "yellow" if one.ranking.unfinished else "green" if one.rank == 1 else "blue"
            lines = [f"{click.style(_bar(share, bar_cells), fg=colour)}  {rows[at]}"]
        verdict = words.verdict(comparison, one)
        name = click.style(text.visible(one.label), bold=one.rank == 1)
        lead = f"  {words.rank(comparison, one):<3}{text.badge(verdict) if verdict else '   '} "
        click.echo(text.beside(lead + name, indent - 2, [*lines, *_remarks(one, indent)]))
    for skipped in comparison.skipped:
        _say(f"--  {worded(skipped.note)}", indent=5, dim=True)


def _remarks(candidate: Candidate, indent: int) -> list[str]:
    late = candidate.late_fault
    failure = candidate.judgement.first_failure or (late.result if late else None)
    lines = _prose(failure_in_short(failure), indent, dim=True) if failure else []
    lines += _prose((failure and failure.hint) or "", indent, fg="yellow")
    return lines + _prose(words.unmet_expectation(candidate), indent, fg="red")


def _print_inputs(comparison: Comparison) -> None:
    """Prints everyone's time on each input, in as many tables as the width needs."""
    inputs = comparison.telling_inputs
    marks = [*ascii_uppercase, *map(str, range(len(ascii_uppercase) + 1, len(inputs) + 1))]
    timed = [one for one in comparison.best_first if one.outcomes]
    names = text.column((one.label for one in timed), widest=_NAME_CELLS[-1])
    click.echo(f"\n{text.bold(tr('Inputs'))}")
    for mark, input in zip(marks, inputs, strict=False):
        name = f"{input.name}: " if input.kind == "worst" else ""
        lines = _prose(f"{name}{words.input_text(input)}. {words.hurts(comparison, input)}", 5)
        click.echo(text.beside(f"  {text.bold(mark)}", 3, lines))
    columns = max(1, (text.terminal_width() - 3 - text.cells(names[0])) // _TIME_CELLS)
    for start in range(0, len(inputs), columns):
        some = inputs[start : start + columns]
        rows = [["", *map(text.bold, marks[start : start + len(some)])]]
        rows += [
            [name, *(figures.outcome_text(one.outcomes.get(it.name)) for it in some)]
            for name, one in zip(names, timed, strict=True)
        ]
        click.echo("\n  ".join(["", *text.aligned(rows, right=range(1, columns + 1))]))
    for sentence in words.reversals(comparison)[1:]:  # the conclusion has the first
        _say(sentence)


def _print_growth(comparison: Comparison) -> None:
    grown = (one for one in comparison.best_first if one.curve)
    named = [(one.label, words.classes(comparison, one)) for one in grown]
    if not any(any(classes) for _, classes in named):
        return
    names = text.column((label for label, _ in named), widest=_NAME_CELLS[-1])
    rows = [[text.bold(tr("Growth")), text.dim(tr("time")), text.dim(tr("memory"))]]
    for name, (_, classes) in zip(names, named, strict=True):
        rows.append([f"  {name}", *(text.visible(one or tr("undecided")) for one in classes)])
    click.echo("\n".join(["", *text.aligned(rows)]))
    for sentence in words.letters(comparison):
        _say(sentence, dim=True)


def _bar(share: float, cells: int) -> str:
    whole, eighths = divmod(max(1, round(min(1, share) * cells * 8)), 8)
    return ("█" * whole + _EIGHTHS[eighths].strip()).ljust(cells)


def _print_why(comparison: Comparison) -> None:
    profiled = [one for one in comparison.best_first if one.profile]
    if not profiled:
        return
    longest = max(text.cells(text.visible(one.label)) for one in profiled)
    indent = min(longest, _NAME_CELLS[-1] - _LEAD) + 4
    click.echo(f"\n{text.bold(tr('Why'))}")
    for one in profiled:
        hot = why.hot_lines(one, 1 if profiled[_FEW_PROFILES:] else _HOT_LINES)
        lines = [text.clipped(text.visible(line), _room(indent)) for line in hot]
        lines += _prose(why.run_text(one), indent, dim=True)
        lines += _prose(why.advice(one.profile), indent, fg="yellow")
        click.echo(text.beside(f"  {text.visible(one.label)}", indent - 2, lines))


def _say(sentence: str, indent: int = 2, **style: Any) -> None:
    for line in _prose(sentence, indent, **style):
        click.echo(" " * indent + line)


def _prose(sentence: Wording, indent: int, **style: Any) -> list[str]:
    lines = text.wrapped(sentence, _room(indent))
    return [click.style(line, **style) for line in lines if line]


def _room(indent: int) -> int:
    return max(20, min(text.terminal_width() - 1, _WIDEST_PROSE) - indent)
