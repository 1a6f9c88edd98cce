"""Which sizes a validator's inputs have, how to ask for them, and how they came out."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.inputs.choices.cases import MOST_BYTES
from judge.inputs.choices.chooser import Drawn
from judge.inputs.choices.requests import ANY_LARGE, NO_GOAL, Recipe, Spread, Style
from judge.inputs.choices.scale.names import is_name_of_tests
from judge.inputs.choices.scale.reads import Read
from judge.inputs.scaling import Size, Sizes

_SHORT = 20  # a count with no greater bound is seldom the main size, and such a value is no size


class _SiteSize(Struct, frozen=True):
    size: Size
    read: Read
    is_rounds: bool = False  # how often the site is read, and not its value

    def rank(self) -> tuple[int, ...]:
        """Time most likely grows with the first long count, or else with the largest number."""
        size = self.size
        is_repeat = self.is_rounds or is_name_of_tests(self.read.name)
        if size.kind == "count" and not (is_repeat and self.read.site.kind != "text"):
            return 0, size.most <= _SHORT, self.read.index
        return 1 + ("number", "value", "count").index(size.kind), -size.most


class InputSizes:
    """The bounds of the counts come from valid inputs, so they respect limits such as N * M."""

    def __init__(self, reads: Sequence[Read]) -> None:
        self._reads = reads
        found = (one for one in _sizes(reads) if one.size.most > max(one.size.least, 1))
        self._sizes = sorted(found, key=_SiteSize.rank)
        self.all = [one.size for one in self._sizes]

    def measured(self, drawn: Drawn) -> Sizes:
        return {
            one.size.name: max(drawn.reads[one.read.index] - 1, 0)  # the last read ends the loop
            if one.is_rounds
            else drawn.greatest[one.read.index]
            for one in self._sizes
        }

    def recipe(self, styles: Sequence[Style], sizes: Sizes) -> Recipe:
        """A count that is left out keeps pace with the others. Any other size is then large."""
        given = [size for size in self.all if size.kind == "count" and size.name in sizes]
        share = max((sizes[size.name] / size.most for size in given), default=1)
        goals = [1 if read.use in ("tests", "count") else NO_GOAL for read in self._reads]
        styles, rounds = list(styles), 1
        for one in self._sizes:
            size, index = one.size, one.read.index
            keeps_pace = size.kind == "count" and size.most > _SHORT
            wanted = sizes.get(size.name, round(share * size.most) if keeps_pace else size.most)
            wanted = max(size.least, min(wanted, size.most, ANY_LARGE - 1))
            if one.is_rounds:
                rounds = wanted
            elif size.kind == "value":
                styles[index] = replace(styles[index], greatest=wanted)
            else:
                goals[index] = wanted
        for read in self._reads:
            if read.outer is not None and goals[read.index] != NO_GOAL:
                goals[read.index] = min(goals[read.index], max(read.total // goals[read.outer], 1))
        return Recipe(
            size=rounds,
            spread=Spread.RANDOM,
            is_exact=True,
            most_bytes=MOST_BYTES,
            rounds=rounds,
            goals=tuple(goals),
            styles=tuple(styles),
        )


def _sizes(reads: Sequence[Read]) -> Iterator[_SiteSize]:
    for read in reads:
        site, least = read.site, max(read.site.least, 0)
        if read.use == "count":
            yield _SiteSize(Size(read.name, "count", max(least, 1), read.top), read)
        elif site.has_free_length:
            yield _SiteSize(Size(f"len({read.name})", "count", max(least, 1), read.top), read)
        elif site.kind != "integer" or site.greatest <= 0:
            continue
        elif read.use == "number":
            yield _SiteSize(Size(read.name, "number", least, read.top), read)
        elif read.use == "values" and read.usual > _SHORT:
            most = max(site.greatest, -site.least, read.top)
            yield _SiteSize(Size(f"max({read.name})", "value", max(least, 1), most), read)
    # A loop with a count inside is a loop over tests, and only one of those grows.
    loop = next((read for read in reads if read.site.is_open_loop), None)
    if loop and not any(read.use in ("count", "tests") for read in reads[loop.index :]):
        name = next(one for one in ("n", "m", "k", "rounds") if _is_free(one, reads))
        yield _SiteSize(Size(name, "count", 1, loop.times - 1), loop, is_rounds=True)


def _is_free(name: str, reads: Sequence[Read]) -> bool:
    return name == "rounds" or all(read.name.lower() != name for read in reads)
