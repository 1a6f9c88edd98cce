"""Reports what `judge why` found."""

import click

from judge.features.why.why import Explanation
from judge.model.wording import joined, tr
from judge.report.as_json import Json
from judge.report.terminal import text
from judge.report.terminal.failure import field_width, print_failure, print_field


def print_explanation(explanation: Explanation) -> None:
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
    click.echo()


def explanation_json(explanation: Explanation) -> Json:
    failure = explanation.failure
    sentences = [one for one in (explanation.cause, explanation.condition) if one]
    return {
        "problem": explanation.problem.slug,
        "verdict": explanation.verdict,
        "input": failure and text.decoded(failure.case.input),
        "expected": failure and text.decoded(failure.case.answer),
        "actual": None,
        "cause": joined(" ", sentences) if sentences else None,
        "lines": [{"line": one.line, "why": one.why} for one in explanation.lines],
        "fix": None,
    }
