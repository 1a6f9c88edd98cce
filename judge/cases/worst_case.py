"""Makes the worst shape into a case, as large as the reference can answer."""

from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.answer import Answerer, Invalid
from judge.cases.find import structured_source
from judge.cases.forecast import WORST_CASE
from judge.cases.worst import Worst, largest_share, scaled
from judge.inputs.scaling import Scalable, Sizes
from judge.judging.programs import Judge
from judge.judging.stopping import NEAR_TIME
from judge.model.data import digest
from judge.model.errors import BadInput
from judge.model.problem import Case
from judge.model.wording import Wording, joined
from judge.storage.problems.set_aside import set_aside_inputs

_SHARES = (1, 0.95, 0.88, 0.75, 0.5)  # of 100,000 items: 56,000, 25,000, 5,600 and 316
_WITH_EASE = 0.2  # of the reference's limit


class WorstCase(Struct, frozen=True):
    case: Case
    sizes: Sizes
    description: Wording

    @property
    def words(self) -> Wording:
        sizes = (f"{name} = {value:,}" for name, value in self.sizes.items())
        return joined(", ", [self.description, *sizes])


def scaling_of(judge: Judge) -> Scalable[Any] | None:
    """Returns None where the problem has no sizes to grow."""
    with suppress(BadInput):
        source = None if judge.problem.interactive else structured_source(judge)
        return source.scaling() if source else None
    return None


def worst_case(judge: Judge, inputs: Scalable[Any], worst: Worst) -> WorstCase | None:
    """Returns None if the shape gives no valid input. With no reference, the case is unchecked."""
    set_aside, seen = set_aside_inputs(judge.problem), set()
    top = largest_share(inputs, worst)
    for share in (top * one for one in _SHARES):
        [made] = inputs.make([(worst.shape, scaled(inputs, worst, share))])
        if not made or (key := digest(made.input)) in seen:
            continue
        if key in set_aside:
            break
        seen.add(key)
        # Only a stated limit at the stated bounds is a promise of the problem's author.
        is_promised = share == 1 and not judge.problem.function
        hurried = _with_less_time(judge, NEAR_TIME if is_promised else _WITH_EASE)
        answerer = Answerer(hurried, judge.problem.reference)
        outcome = answerer.answer(Case(WORST_CASE, made.input, drawn=True))
        if isinstance(outcome, Case):
            outcome = answerer.confirm(outcome) or outcome
        if isinstance(outcome, Case):
            return WorstCase(outcome, made.sizes, worst.description)
        if isinstance(outcome, Invalid):
            break
    return None


def _with_less_time(judge: Judge, part: float) -> Judge:
    """A case is fair only if the reference is not near its limit, on this machine or another."""
    limits, allowances = judge.problem.limits, judge.problem.allowances
    return judge.changed(
        limits=replace(limits, cpu_s=part * limits.cpu_s),
        allowances={
            language: replace(one, extra_s=part * one.extra_s)
            for language, one in allowances.items()
        },
    )
