"""What was measured on one shape of input, as its sizes grew."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from judge.analysis.counts.work import Place
from judge.inputs.scaling import Sizes


class Sample(Struct, frozen=True):
    sizes: Sizes
    costs: Mapping[Place, float]  # at each place


class Samples(Struct, frozen=True):
    """Each list of samples is in ascending order."""

    alone: Mapping[str, Sequence[Sample]]  # one size grows
    together: Sequence[Sample]  # all the sizes grow, except those that are `held`
    checks: Sequence[Sample] = ()  # near the last of those. Nothing is fitted to them
    held: Sequence[str] = ()  # numbers that cost little, and so stayed at their largest
    numbers: Sequence[Sample] = ()  # only those grow, on a short input
    lowered: Sequence[Sample] = ()  # the last of `together`, with those numbers small
    corners: Sequence[Sample] = ()  # the last of `together`, with one size at a time made smaller
    digits: Sequence[str] = ()  # the sizes whose logarithm is only the length of a number

    @property
    def places(self) -> list[Place]:
        lines = (self.together, *self.alone.values())
        return [*dict.fromkeys(place for line in lines for one in line for place in one.costs)]
