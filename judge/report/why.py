"""Reports what `judge why` found."""

from pathlib import Path

import click
from msgspec.structs import replace

from judge.cases.screen import NEW_CASE
from judge.features.why.failure import Tried
from judge.features.why.lines import Suspect, line_text
from judge.features.why.why import Explanation
from judge.judging.python_source import is_python
from judge.model.check import Checker, Doctest
from judge.model.data import data_size
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined, tr
from judge.report.as_json import Json
from judge.report.certainty import conditions_in_doubt, print_certainty, print_if_may_be_right
from judge.report.stress import output_text
from judge.report.terminal import text
from judge.report.terminal.failure import field_width, print_failure, print_field, print_hint

_SHOWN_LINES = 3
_LEAST_CODE_CELLS = 30


def print_explanation(explanation: Explanation, *, shows_fix: bool) -> None:
    if not (failure := explanation.failure):
        _print_no_failure(explanation.tried)
        return
    if not explanation.is_certain:
        text.say_wrapped(_doubt(explanation), fg="yellow")
    if not _print_in_short(explanation, failure):
        name = tr("found by a search") if failure.case.name == NEW_CASE else failure.case.name
        print_failure(replace(failure, case=replace(failure.case, name=name)))
    _print_sentence(tr("shape"), explanation.tried.worst)
    _print_sentence(tr("when"), explanation.condition)
    _print_sentence(tr("cause"), explanation.cause)
    shown = _shown_lines(explanation)
    print_field(tr("look at"), [row for one in shown for row in _rows(explanation.solution, one)])
    if failure.verdict not in (Verdict.CE, Verdict.JE):
        print_field(tr("fix"), _fix_lines(explanation, shows_fix))
    if failure.case.doubtful:
        print_certainty(explanation.problem, failure)
    else:
        print_if_may_be_right(explanation.problem, failure)


def _print_no_failure(tried: Tried) -> None:
    passed = sum(one.counts for one in tried.results)
    cases, runs = text.counted(passed, "case"), text.counted(tried.runs, "run")
    if tried.unsearched:
        found = tr("No failure was found in {cases}.", cases=cases)
    else:
        found = tr(
            "No failure was found in {cases}, or in a search of {runs}.", cases=cases, runs=runs
        )
    click.echo(f"{text.badge(Verdict.AC, bool(passed or tried.runs))} {found}")
    if tried.unsearched:
        reason = tr("No search could be made: {reason}", reason=tried.unsearched)
        text.say_wrapped(reason, indent=4, fg="yellow")


def _doubt(explanation: Explanation) -> str:
    if explanation.tried.is_marginal:
        return tr("Not counted, since it is so near the limit that another run may pass:")
    return tr("Not counted, since this input may be invalid:")


def _print_in_short(explanation: Explanation, failure: Result) -> bool:
    """Gives the input, the answer and the output a line each, if that hides nothing."""
    case, output = failure.case, explanation.output
    # A checker's and a doctest's messages say more than the three lines do.
    is_compared = not isinstance(case.check or explanation.problem.check, Checker | Doctest)
    if not (failure.verdict is Verdict.WA and is_compared and output) or failure.detail.strip():
        return False
    parts = case.input, case.answer, output
    if max(map(data_size, parts)) > field_width():
        return False
    given, expected, got = texts = [text.decoded(one).removesuffix("\n") for one in parts]
    rows = [" / ".join(map(text.visible_data, one.split("\n"))) for one in texts]
    is_plain = given and expected and "/" not in "".join(texts) and expected.split() != got.split()
    if not is_plain or max(map(text.cells, rows)) > field_width():
        return False
    click.echo(f"{text.badge(failure.verdict)} {text.dim(text.padded(tr('input'), 10))}{rows[0]}")
    _print_sentence(tr("call"), failure.call)
    print_field(tr("expected"), [click.style(rows[1], fg="green")])
    print_field(tr("got"), [click.style(rows[2], fg="red")])
    if failure.hint:
        print_hint(failure.hint)
    return True


def _print_sentence(label: str, sentence: Wording) -> None:
    print_field(label, text.wrapped(sentence, field_width()) if sentence else [])


def _shown_lines(explanation: Explanation) -> tuple[Suspect, ...]:
    """After the lines of a cause or a fix, the others would only distract."""
    sure = (rank for rank, one in enumerate(explanation.lines, 1) if one.is_sure)
    return explanation.lines[: max(sure, default=_SHOWN_LINES)]


def _rows(solution: Solution, suspect: Suspect) -> list[str]:
    """The location is never clipped, so that an editor can link it."""
    place = f"{text.visible(_path(solution, suspect))}:{suspect.line}"
    code = text.visible(line_text(solution, suspect.file, suspect.line).expandtabs(1))
    room = field_width() - text.cells(place) - 3
    if room >= min(text.cells(code), _LEAST_CODE_CELLS):
        rows = [f"{text.bold(place)}   {text.clipped(code, room)}"]
    else:
        rows = [text.bold(place), "  " + text.clipped(code, field_width() - 2)]
    return rows + [text.dim(f"  {row}") for row in text.wrapped(suspect.why, field_width() - 2)]


def _path(solution: Solution, suspect: Suspect) -> str:
    file = suspect.file or solution.entry
    if not solution.path:
        return file if len(solution.files) > 1 else solution.name
    is_lone = len(solution.files) == 1 and not solution.path.is_dir()
    return text.short_path(solution.path if is_lone else (solution.folder or Path()) / file)


def _why_no_fix(explanation: Explanation) -> str:
    if tried := explanation.repair.tried:
        return tr("No fix was found among {tried:,} small changes.", tried=tried)
    if not is_python(explanation.solution):
        return tr("Fixes are looked for only in Python.")
    if (problem := explanation.problem).interactive or problem.io.input or problem.io.output:
        return tr("No fix is looked for where a problem is interactive or uses files.")
    return tr("No fix was looked for. That needs a short run that fails on a small input.")


def _fix_lines(explanation: Explanation, shows_fix: bool) -> list[str]:
    if not (fix := explanation.repair.fix):
        return text.wrapped(_why_no_fix(explanation), field_width()) if shows_fix else []
    if not shows_fix:
        return text.wrapped(tr("A small change passes every case. --fix shows it."), field_width())
    passes = tr("This passes every case, and a fresh search finds no failure.")
    if not fix.is_searched:
        passes = tr("This passes every case. The problem has no other inputs to try it on.")
    colours = {"-": "red", "+": "green"}
    diff = [
        click.style(text.visible(line.rstrip("\r").expandtabs(4)), fg=colours.get(line[0]))
        for line in fix.diff.split("\n")[2:]
        if line and not line.startswith("\\")
    ]
    return [*text.wrapped(passes, field_width()), *diff]


def explanation_json(explanation: Explanation, *, shows_fix: bool) -> Json:
    problem, failure, fix = explanation.problem, explanation.failure, explanation.repair.fix
    ran = failure if failure and failure.run else None
    sentences = [one for one in (explanation.cause, explanation.condition) if one]
    return {
        "problem": problem.slug,
        "verdict": explanation.verdict,
        "certain": explanation.is_certain,
        "input": ran and text.decoded(ran.case.input),
        "expected": text.decoded(ran.case.answer) if ran and ran.case.is_checked else None,
        "actual": ran and output_text(explanation.output, ran),
        "message": failure and failure.message,
        "hint": failure and failure.hint,
        "may_break": conditions_in_doubt(problem, failure.case) if failure else [],
        "runs": explanation.tried.runs,
        "cause": joined(" ", sentences) if sentences else None,
        "lines": [
            {"file": _path(explanation.solution, one), "line": one.line, "why": one.why}
            for one in explanation.lines
        ],
        "fix": {"source": fix.source, "diff": fix.diff} if fix and shows_fix else None,
    }
