"""Sums a comparison up in a few sentences. Each claim says on which inputs it holds."""

from collections.abc import Iterator, Sequence

from judge.features.compare.comparison import Comparison
from judge.model.limits import format_bytes
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.compare import figures
from judge.report.compare.words import failure_on_input, input_in_full, listed, reversals

_MUCH_LESS_MEMORY = 0.5
_NAMED_FAULTS = (Verdict.TLE, Verdict.MLE, Verdict.WA, Verdict.JE)


def conclusion(comparison: Comparison) -> str:
    sentences = [
        *_agreement(comparison),
        _winner(comparison),
        *_late_faults(comparison),
        *reversals(comparison)[:1],
        _least_memory(comparison),
        _faults(comparison),
    ]
    return " ".join(filter(None, sentences))


def _agreement(comparison: Comparison) -> Iterator[str]:
    if not (outputs := comparison.outputs):
        return
    if outputs.are_empty:
        yield tr("{names} print nothing.", names=listed(outputs.compared))
    elif not outputs.differences:
        yield tr("{names} print the same.", names=listed(outputs.compared))
    for one in outputs.differences:
        yield tr(
            "The outputs of {first} and {second} differ, from line {line:,}.",
            first=one.other,
            second=one.label,
            line=one.line,
        )


def _winner(comparison: Comparison) -> str:
    ranked, finished = comparison.ranked, comparison.finished
    if not ranked:
        if comparison.problem.is_ad_hoc:
            return tr("No program ran to its end.")
        return tr("No solution is accepted, so none is ranked.")
    if not finished:
        return ""
    if len(ranked) == 1 and not comparison.is_chosen:
        return tr("{leaders} is accepted, and has no accepted rival.", leaders=ranked[0][0].label)
    claim = _claim(comparison)
    if comparison.is_chosen:
        [input] = comparison.inputs
        return tr("On {input}, {claim}", input=input_in_full(input), claim=claim)
    if any(one.is_made for one in comparison.inputs):
        return tr("On the worst inputs found, {claim}", claim=claim)
    return tr("On these cases, {claim}", claim=claim)


def _claim(comparison: Comparison) -> str:
    finished = comparison.finished
    leaders = [one.label for one, ranking in finished if ranking.rank == 1]
    names = listed(leaders)
    # A rival that crashed or ran out of memory has not been shown to be slower.
    failures = (ranking.unfinished for _, ranking in comparison.ranked)
    is_unmatched = any(one and one.verdict is not Verdict.TLE for one in failures)
    if len(comparison.ranked) == 1 or (len(finished) == 1 and is_unmatched):
        return tr("{name} takes {time}.", name=names, time=figures.cpu_time(finished[0][1].timing))
    if len(leaders) == len(finished) > 1:
        return tr("{leaders} tie: these runs show no clear winner.", leaders=names)
    second, ranking = comparison.ranked[len(leaders)]
    if ranking.unfinished or not ranking.ratio or ranking.ratio.value <= 1:
        return (
            tr("{names} are jointly the fastest.", names=names)
            if leaders[1:]
            else tr("{names} is the fastest.", names=names)
        )
    if leaders[1:]:
        return tr(
            "{names} are jointly the fastest: {second}, the next, takes {times} as long as "
            "{first}.",
            names=names,
            second=second.label,
            times=figures.times(ranking.ratio),
            first=leaders[0],
        )
    return tr(
        "{names} is the fastest: {second}, the next, takes {times} as long.",
        names=names,
        second=second.label,
        times=figures.times(ranking.ratio),
    )


def _late_faults(comparison: Comparison) -> Iterator[str]:
    for one in comparison.best_first:
        if outcome := one.late_fault:
            yield failure_on_input(one, outcome)


def _least_memory(comparison: Comparison) -> str:
    peaks = [(ranking.memory_bytes.value, one.label) for one, ranking in comparison.finished]
    if not peaks or min(peaks)[0] > _MUCH_LESS_MEMORY * peaks[0][0]:
        return ""
    (least, small), (most, fast) = min(peaks), peaks[0]
    return tr(
        "{small} needs only {least}, where {fast} needs {most}.",
        small=small,
        least=format_bytes(least),
        fast=fast,
        most=format_bytes(most),
    )


def _faults(comparison: Comparison) -> str:
    by_fault: dict[Verdict | None, list[str]] = {}
    for candidate, result in comparison.failed:
        if not candidate.late_fault:
            fault = result.verdict if result.verdict in _NAMED_FAULTS else None
            by_fault.setdefault(fault, []).append(candidate.label)
    clauses = [_fault(fault, labels) for fault, labels in by_fault.items()]
    return f"{'; '.join(clauses)}." if clauses else ""


def _fault(verdict: Verdict | None, labels: Sequence[str]) -> str:
    names = listed(labels)
    one, several = {
        Verdict.TLE: (
            tr("{names} is too slow", names=names),
            tr("{names} are too slow", names=names),
        ),
        Verdict.MLE: (
            tr("{names} needs too much memory", names=names),
            tr("{names} need too much memory", names=names),
        ),
        Verdict.WA: (tr("{names} is wrong", names=names), tr("{names} are wrong", names=names)),
        Verdict.JE: (
            tr("{names} is not judged", names=names),
            tr("{names} are not judged", names=names),
        ),
        None: (tr("{names} is broken", names=names), tr("{names} are broken", names=names)),
    }[verdict]
    return several if len(labels) > 1 else one
