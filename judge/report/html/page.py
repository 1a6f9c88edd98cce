"""Writes one self-contained HTML page for a comparison, a scaling, or both. It has no script."""

from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from judge.analysis.statistics import Estimate
from judge.features.compare.comparison import Comparison
from judge.features.scale.scale import Scaling
from judge.model.data import data_size
from judge.model.problem import Case
from judge.model.wording import Wording, tr, wording_of
from judge.report.compare import figures, why
from judge.report.compare import words as comparison_words
from judge.report.compare.as_markdown import comparison_markdown
from judge.report.compare.conclusion import conclusion
from judge.report.html.charts import growth_charts
from judge.report.html.listing import listing
from judge.report.html.markup import html_environment
from judge.report.scale import words as scaling_words
from judge.report.terminal import text
from judge.report.terminal.failure import failure_in_short

_OPENING = '<!doctype html>\n<html lang="{language}" data-written-by="judge">\n'
_INPUT_BYTES, _INPUT_LINES, _INPUT_CELLS = 2000, 6, 100


def render_page(comparison: Comparison | None, scaling: Scaling | None) -> str:
    subject = comparison or scaling
    if subject is None:
        raise ValueError("a page needs a comparison or a scaling")
    curves = scaling.curves if scaling else ()
    if comparison:
        listings = [
            listing(one.label, one.judgement.solution, one) for one in comparison.best_first
        ]
    else:
        listings = [listing(curve.label, curve.solution) for curve in curves]
    template = report_environment().get_template("page.html")
    return _OPENING.format(language=tr("en")) + template.render(
        problem=subject.problem.translated(),
        comparison=comparison,
        scaling=scaling,
        charts=growth_charts(scaling) if scaling else [],
        listings=listings,
        conclusion=comparison and conclusion(comparison),
        markdown=comparison and comparison_markdown(comparison),
        words=comparison_words,
        figures=figures,
        why=why,
        input_lines=_input_lines,
        growth_words=scaling_words,
        failure_in_short=failure_in_short,
        bar=_bar,
    )


@cache
def report_environment(*packages: str) -> Environment:
    environment = html_environment(*packages, "judge.report.html", finalize=_visible)
    environment.globals.update(tr=tr, counted=text.counted)
    environment.filters.update(lines=text.visible_lines)
    return environment


def _visible(value: object) -> object:
    """Shows the hidden characters of a value before it is escaped, unless it is our own markup."""
    is_text = isinstance(value, Wording) and not isinstance(value, Markup)
    return text.visible(wording_of(value)) if is_text else value


def _input_lines(case: Case) -> list[str]:
    """Returns the start of an input."""
    start = text.decoded(case.input, _INPUT_BYTES)
    lines = [text.clipped(line, _INPUT_CELLS) for line in text.visible_lines(start)]
    is_cut = lines[_INPUT_LINES:] or data_size(case.input) > _INPUT_BYTES
    return [*lines[:_INPUT_LINES], *(["⋮"] if is_cut else [])]


def _bar(estimate: Estimate, among: list[Estimate]) -> dict[str, str]:
    """Returns where a bar and its whisker end, as percentages of the longest."""
    longest = max(min(one.high, 1.5 * one.value) for one in among) or 1
    parts = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: f"{min(1, part / longest):.2%}" for name, part in parts.items()}
