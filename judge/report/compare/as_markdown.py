"""Writes a comparison as Markdown that can be pasted into a post."""

from collections.abc import Iterator

from judge.features.compare.comparison import Candidate, Comparison
from judge.model.wording import Wording, tr
from judge.report import markdown
from judge.report.compare import figures, why, words
from judge.report.compare.conclusion import conclusion
from judge.report.terminal.failure import failure_in_short

_LEFT, _RIGHT = ":--", "--:"


def comparison_markdown(comparison: Comparison) -> str:
    return markdown.section(
        comparison.problem.translated().title,
        _standings(comparison),
        _inputs(comparison) if words.has_several_inputs(comparison) else "",
        markdown.bullets(_notes(comparison)),
        markdown.plain(conclusion(comparison)),
    )


def _standings(comparison: Comparison) -> str:
    """Leaves out a column that has nothing in it."""
    headings = [
        (tr("Rank"), _RIGHT),
        (tr("Solution"), _LEFT),
        (tr("Verdict"), _LEFT),
        (tr("Time class"), _LEFT),
        (tr("Memory class"), _LEFT),
        (tr("Worst input"), _LEFT),
        (tr("CPU time"), _RIGHT),
        (tr("Ratio"), _RIGHT),
        (tr("Start-up"), _RIGHT),
        (tr("Memory"), _RIGHT),
    ]
    columns = zip(*(_cells(comparison, one) for one in comparison.best_first), strict=True)
    filled = [(*it, *cells) for it, cells in zip(headings, columns, strict=True) if any(cells)]
    header, rule, *rows = zip(*filled, strict=True)
    return markdown.table(header, rule, rows)


def _cells(comparison: Comparison, candidate: Candidate) -> list[str]:
    verdict, worst = words.verdict(comparison, candidate), candidate.worst
    return [
        words.rank(comparison, candidate),
        candidate.label,
        verdict.value if verdict else "",
        *words.classes(comparison, candidate),
        words.input_text(worst) if worst and not comparison.is_chosen else "",
        *(figures.figures(candidate.ranking) if candidate.ranking else [""] * 4),
    ]


def _inputs(comparison: Comparison) -> str:
    timed = [one for one in comparison.best_first if one.outcomes]
    rows = (
        [words.input_text(it), *(figures.outcome_text(one.outcomes.get(it.name)) for one in timed)]
        for it in comparison.telling_inputs
    )
    header = [tr("Input"), *(one.label for one in timed)]
    return markdown.table(header, [_LEFT, *[_RIGHT] * len(timed)], rows)


def _notes(comparison: Comparison) -> Iterator[Wording]:
    if comparison.finished:
        yield words.method(comparison)
    yield from words.letters(comparison)
    yield from words.allowances(comparison)
    yield from words.differences(comparison)
    yield from words.ties(comparison)
    yield from words.reversals(comparison)[1:]  # the conclusion has the first
    yield from words.warnings(comparison, with_advice=False)
    for one, failure in comparison.failed:
        if not one.late_fault:
            yield f"{one.label}: {failure_in_short(failure)}"
    yield from (one.note for one in comparison.skipped)
    for one in comparison.best_first:
        is_whole = one.profile and one.profile.complete
        notes = [*(why.hot_lines(one, 1) if is_whole else []), why.advice(one.profile)]
        yield from (f"{one.label}: {note}" for note in notes if note)
