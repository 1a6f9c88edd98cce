"""Puts a comparison into the words that the terminal, Markdown and the page all use."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from judge.analysis.statistics import ENOUGH_ROUNDS, is_faster
from judge.features.compare.comparison import Candidate, Comparison, Input, Outcome, Reversal
from judge.features.prepare.ad_hoc import NO_INPUT
from judge.features.scale.timing import sizes_text
from judge.model.result import Excerpt
from judge.model.verdict import Verdict
from judge.model.wording import tr, worded
from judge.report import inputs
from judge.report.compare import figures
from judge.report.run.coverage import doubtful_remark
from judge.report.run.terminal import allowance_text
from judge.report.scale.words import formula_text, legend
from judge.report.terminal.text import clipped, counted

_EXCERPT_CELLS = 60


def rank(comparison: Comparison, candidate: Candidate) -> str:
    if candidate.rank is None:
        return ""
    tied = Counter(other.rank for other in comparison.candidates)[candidate.rank]
    return f"{candidate.rank}{'=' if tied > 1 else ''}"


def verdict(comparison: Comparison, candidate: Candidate) -> Verdict | None:
    """Returns None for a program that ran to its end with no problem to judge it by."""
    found = candidate.judgement.verdict
    return None if comparison.problem.is_ad_hoc and found is Verdict.AC else found


def classes(comparison: Comparison, candidate: Candidate) -> tuple[str, str]:
    """Returns how its time and its memory grow. Each is empty where it is not known."""
    scaling, curve = comparison.scaling, candidate.curve
    if not (scaling and curve):
        return "", ""
    time, memory = (
        formula_text(growth, scaling.sizes) if growth.formula or growth.candidates else ""
        for growth in (curve.time, curve.memory)
    )
    return time, memory


def letters(comparison: Comparison) -> list[str]:
    """Explains the letters of the classes, and says if only one size grew."""
    if not (scaling := comparison.scaling):
        return []
    growths = (growth for one in scaling.curves for growth in (one.time, one.memory))
    meanings = legend(growths, scaling.sizes)
    notes = [tr("In the classes, {legend}.", legend=meanings)] if meanings else []
    return notes + ([tr("Only {size} was grown.", size=scaling.size.name)] if scaling.field else [])


def input_name(input: Input) -> str:
    return inputs.input_name(input.case)


def input_text(input: Input) -> str:
    """Describes an input to a reader who does not have it: by its shape or name, and its sizes."""
    what = tr("typical") if input.kind == "typical" else _shape(input) or input_name(input)
    return "; ".join(filter(None, [what, sizes_text(input.sizes)]))


def input_in_full(input: Input) -> str:
    """Names an input inside a sentence."""
    if input.kind == "worst":
        return tr("a generated input ({description})", description=input_text(input))
    if input.case == NO_INPUT:
        return tr("an empty input")
    names = {"typical": tr("a typical input"), "case": tr("case {name}", name=input.name)}
    what = names.get(input.kind) or input_name(input)
    return f"{what} ({sizes_text(input.sizes)})" if input.sizes else what


def hurts(comparison: Comparison, input: Input) -> str:
    names = [one.label for one in comparison.hurt_by(input)]
    return tr("The worst for {names}.", names=listed(names)) if names else ""


def has_several_inputs(comparison: Comparison) -> bool:
    """Says whether the inputs deserve a table of their own."""
    return len(comparison.telling_inputs) > 1


def method(comparison: Comparison) -> str:
    worst = [one.worst for one, _ in comparison.finished if one.worst]
    if len({one.name for one in worst}) == 1:
        cases = tr("on {names}", names=input_in_full(worst[0]))
    else:
        cases = tr("each on its own worst input")
    rounds = max(len(ranking.timing.whole) for _, ranking in comparison.finished)
    count = counted(rounds, "round")
    if rounds >= ENOUGH_ROUNDS:
        return tr(
            "CPU time with its 95% interval, less start-up: {count}, {cases}.",
            count=count,
            cases=cases,
        )
    return tr("CPU time, less start-up: {count}, {cases}.", count=count, cases=cases)


def ties(comparison: Comparison) -> Iterator[str]:
    for number, group in groupby(comparison.finished, key=lambda entry: entry[1].rank):
        tied = list(group)
        if tied[1:]:
            names = listed([one.label for one, _ in tied])
            pairs = combinations([ranking.timing for _, ranking in tied], 2)
            if any(is_faster(*pair) for pair in pairs):
                yield tr(
                    "{names} share rank {number}: some differ, but with no clear gap.",
                    names=names,
                    number=number,
                )
            else:
                yield tr(
                    "{names} cannot be told apart, and share rank {number}.",
                    names=names,
                    number=number,
                )


def allowances(comparison: Comparison) -> list[str]:
    judgements = (candidate.judgement for candidate in comparison.candidates)
    return list(dict.fromkeys(allowance_text(one) for one in judgements if one.allowed_for))


def reversals(comparison: Comparison) -> list[str]:
    """Tells of one pair for each input on which the order differs."""
    first: dict[str, Reversal] = {}
    for one in comparison.reversals:
        first.setdefault(one.input.name, one)
    return [*map(_reversal, first.values())]


def failure_on_input(candidate: Candidate, outcome: Outcome) -> str:
    sentence = tr(
        "{label} passes the cases, but gets {verdict} on {input}.",
        label=candidate.label,
        verdict=outcome.result.verdict,
        input=input_in_full(outcome.input),
    )
    if outcome.result.counts:
        return sentence
    return tr("{sentence} That input may break a condition of the statement.", sentence=sentence)


def differences(comparison: Comparison) -> Iterator[str]:
    for one in comparison.outputs.differences if comparison.outputs else ():
        yield tr(
            "Line {line:,} is {text} from {name}, but {other_text} from {other_name}.",
            line=one.line,
            text=_quoted(one.result.expected),
            name=one.other,
            other_text=_quoted(one.result.actual),
            other_name=one.label,
        )


def warnings(comparison: Comparison, *, with_advice: bool = True) -> Iterator[str]:
    """A text that is published has no use for the advice."""
    rounds = comparison.rounds
    if rounds.noisy:
        fact = tr(
            "The machine was noisy: a typical run was {scatter:.0%} off the median.",
            scatter=rounds.scatter,
        )
        yield (
            f"{fact} {tr('Close other programs for more exact figures.')}" if with_advice else fact
        )
    if not rounds.settled and with_advice:
        yield tr("Time ran out before the order was settled. A larger --budget may break a tie.")
    for one in comparison.best_first:
        doubted = (it.result for it in one.outcomes.values() if it.result.verdict is Verdict.WA)
        failed = one.judgement.doubtful_failure or next(
            (it for it in doubted if not it.counts), None
        )
        if failed and not one.late_fault:
            yield f"{one.label}: {doubtful_remark(failed)}"
    for one, ranking in comparison.ranked:
        if failed := ranking.late_failure:
            yield tr(
                "{label} passed {case}, but got {verdict} on it while being timed: {reason}",
                label=one.label,
                case=failed.case.name,
                verdict=failed.verdict,
                reason=failed.message,
            )
    if with_advice:
        yield from {note for _, it in comparison.failed for note in inputs.missing_input(it)}


def unmet_expectation(candidate: Candidate) -> str:
    """Returns a note only if the author expects a failure and the result is different."""
    expectation = candidate.judgement.solution.expectation
    is_unexpected = expectation.required and not candidate.judgement.as_expected
    return tr("expected {expectation}", expectation=expectation.name) if is_unexpected else ""


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return tr("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])


def _reversal(reversal: Reversal) -> str:
    input, faster, slower = reversal.input, reversal.faster, reversal.slower
    return tr(
        "On {input} the order differs: {faster} takes {time}, and {slower} {other_time}.",
        input=input_in_full(input),
        faster=faster.label,
        time=figures.outcome_text(faster.outcomes[input.name]),
        slower=slower.label,
        other_time=figures.outcome_text(slower.outcomes[input.name]),
    )


def _shape(input: Input) -> str:
    """Leaves out the marks around code, which a page or a post would show as they are."""
    return re.sub(r"`([^`\s]+)`", r"\1", worded(input.description))


def _quoted(excerpt: Excerpt | None) -> str:
    """Shows the line from a little before the first difference."""
    if not excerpt or excerpt.text is None:
        return tr("(nothing)")
    start = max(0, excerpt.column - _EXCERPT_CELLS // 2)
    return f'"{"…" if start else ""}{clipped(excerpt.text[start:], _EXCERPT_CELLS)}"'
