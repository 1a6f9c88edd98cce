"""Chooses the fact, or the two, that every failing input has and the fewest passing ones do."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from judge.analysis.conditions.facts import ANSWER, SMALL, Fact

_USUAL = 0.75  # a fact that more of the passing inputs have says nothing
_PAIR_GAIN = 0.95  # a second fact must leave at most this share of the passing inputs
_CHANCE = 0.002  # that all the fresh failures have a fact by luck
_FEWEST_FRESH, _FEWEST_FAILING, _FEWEST_NEAR = 8, 30, 20
_FEWEST_PASSING = 10
_TINY = 8  # that a number is at least this says only that the input is not tiny


class Sample(Struct, frozen=True, gc=False):
    input: bytes
    facts: Collection[Fact]  # the plainest first
    numbers: dict[str, float]
    size: int  # in values and letters
    fails: bool
    is_edit: bool = False  # of a failing input; any other was drawn afresh

    def has(self, fact: Fact) -> bool:
        if fact.kind not in ("at_least", "at_most"):
            return fact in self.facts
        number, limit = self.numbers.get(fact.name), int(fact.other)
        return number is not None and (
            number >= limit if fact.kind == "at_least" else number <= limit
        )


class Claim(Struct, frozen=True):
    facts: tuple[Fact, ...]
    is_exact: bool  # no passing input has them all


def shared_facts(failing: Sequence[Sample], passing: Sequence[Sample]) -> list[Fact]:
    """Returns those that all failures have, and that many passing inputs as large do not."""
    peers = _peers(failing, passing)
    if len(peers) < _FEWEST_PASSING:
        return []
    shared = [fact for fact in failing[0].facts if all(fact in one.facts for one in failing)]
    shared += _thresholds(failing, passing)
    return [fact for fact in shared if _share(fact, peers) <= _USUAL]


def best_claim(
    facts: Sequence[Fact], failing: Sequence[Sample], passing: Sequence[Sample]
) -> Claim | None:
    """Takes only facts for which there is enough evidence. Every failure must have all `facts`."""
    passes = {
        fact: {at for at, one in enumerate(passing) if one.has(fact)}
        for fact in facts
        if _is_supported(fact, failing, passing)
    }
    if not passes:
        return None
    single = min(passes, key=lambda fact: len(passes[fact]))
    options: dict[tuple[Fact, ...], float] = {(single,): _PAIR_GAIN * len(passes[single])}
    options |= {(a, b): len(passes[a] & passes[b]) for a, b in combinations(passes, 2)}
    best = min(options, key=options.__getitem__)
    return Claim(best, is_exact=not options[best])


def _peers(failing: Sequence[Sample], passing: Sequence[Sample]) -> list[Sample]:
    """Leaves out the inputs that may pass only because they are tiny."""
    least = min(one.size for one in failing)
    return [one for one in passing if one.size >= least]


def _share(fact: Fact, samples: Sequence[Sample]) -> float:
    return sum(one.has(fact) for one in samples) / len(samples)


def _thresholds(failing: Sequence[Sample], passing: Sequence[Sample]) -> Iterator[Fact]:
    """Yields the limits on one number that part all the failures from all the passes."""
    for name in failing[0].numbers:
        failed = [one.numbers.get(name, 0.0) for one in failing]
        passed = [one.numbers[name] for one in passing if name in one.numbers]
        if passed and all(isinstance(number, int) for number in failed):
            if min(failed) > max(_TINY, *passed):
                yield Fact("at_least", name, int(min(failed)))
            elif min(failed) < max(failed) < min(passed):
                yield Fact("at_most", name, int(max(failed)))


def _is_supported(fact: Fact, failing: Sequence[Sample], passing: Sequence[Sample]) -> bool:
    if fact.kind in ("at_least", "at_most"):
        beside = int(fact.other) + (1 if fact.kind == "at_most" else -1)
        if not any(one.numbers.get(fact.name) == beside for one in passing):
            return False
        if fact.kind == "at_most" and fact.other in SMALL:
            return True
        return len(failing) >= _FEWEST_FRESH
    is_exact = not any(one.has(fact) for one in passing)
    if is_exact and fact.kind == "is" and fact.name != ANSWER and fact.other in SMALL:
        return True  # there may be only one such input
    # Edits of a failure keep most of its facts, so only fresh failures can rule out luck.
    fresh = sum(not one.is_edit for one in failing)
    if fresh < _FEWEST_FRESH or _share(fact, _peers(failing, passing)) ** fresh > _CHANCE:
        return False
    # Each edit that lost the fact was a chance to refute it.
    near = sum(one.is_edit and not one.has(fact) for one in passing)
    return is_exact or (len(failing) >= _FEWEST_FAILING and near >= _FEWEST_NEAR)
