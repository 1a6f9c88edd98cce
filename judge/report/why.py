"""Reports what `judge why` found."""

import click

from judge.features.why.fixing import Repair
from judge.features.why.why import Explanation
from judge.model.wording import joined, tr
from judge.report.as_json import Json
from judge.report.terminal import text
from judge.report.terminal.failure import field_width, print_failure, print_field


def print_explanation(explanation: Explanation, *, shows_fix: bool) -> None:
    if not (failure := explanation.failure):
        text.say(tr("No failure was found."))
        return
    print_failure(failure)
    solution = explanation.solution
    code = solution.text.splitlines()
    file = text.visible(text.short_path(solution.path) if solution.path else solution.name)
    for label, sentence in (tr("when"), explanation.condition), (tr("cause"), explanation.cause):
        print_field(label, text.wrapped(sentence, field_width()) if sentence else [])
    lines = [
        f"{file}:{one.line}   {text.visible(code[one.line - 1].strip())}"
        for one in explanation.lines
    ]
    print_field(tr("look at"), lines)
    print_field(tr("fix"), _fix_lines(explanation.repair, shows_fix))
    click.echo()


def _fix_lines(repair: Repair, shows_fix: bool) -> list[str]:
    if not (fix := repair.fix):
        if not shows_fix:
            return []
        none = tr("No fix was found among {tried:,} small changes.", tried=repair.tried)
        untried = tr("No fix was looked for. That needs Python, and a quick run that fails.")
        return text.wrapped(none if repair.tried else untried, field_width())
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
    failure, fix = explanation.failure, explanation.repair.fix
    sentences = [one for one in (explanation.cause, explanation.condition) if one]
    return {
        "problem": explanation.problem.slug,
        "verdict": explanation.verdict,
        "input": failure and text.decoded(failure.case.input),
        "expected": failure and text.decoded(failure.case.answer),
        "actual": None,
        "cause": joined(" ", sentences) if sentences else None,
        "lines": [{"line": one.line, "why": one.why} for one in explanation.lines],
        "fix": {"source": fix.source, "diff": fix.diff} if fix and shows_fix else None,
    }
