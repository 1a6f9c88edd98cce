"""Answers requests for a shape at some sizes."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from judge.inputs.choices import cases
from judge.inputs.choices.chooser import Chooser, Drawn
from judge.inputs.choices.requests import ANY_LARGE, NO_GOAL, Check, Draw
from judge.inputs.choices.scale.names import names_of
from judge.inputs.scaling import Scalable, Size, Sized, Sizes
from judge.model.wording import Wording

AreValid = Callable[[Sequence[bytes]], list[bool]]


class ChosenScaling(Scalable[str]):
    def __init__(self, chooser: Chooser, source: str, largest: Drawn, are_valid: AreValid) -> None:
        self._chooser, self._are_valid = chooser, are_valid
        sites, tops = chooser.sites, largest.greatest
        self._shapes = cases.scaled_shapes(sites)
        main = cases.main_size(sites, tops)
        self._sizes: dict[int, Size] = {}
        named = enumerate(zip(sites, names_of(sites, source), tops, strict=False))
        for index, (site, name, top) in sorted(named, key=lambda one: one[0] != main):
            if top <= max(site.least, 1) or (site.is_outer and index != main):
                continue
            if site.has_free_length:
                self._sizes[index] = Size(f"len({name})", "count", site.least, top)
            elif site.role == "size":
                self._sizes[index] = Size(name, "count", site.least, top)
            elif site.role == "setting" and site.kind == "integer":
                self._sizes[index] = Size(name, "number", max(site.least, 0), top)

    @property
    def sizes(self) -> Sequence[Size]:
        return list(self._sizes.values())

    def shapes(self) -> list[str]:
        return list(self._shapes)

    def varied(self, shape: str, random: Random) -> str:
        return random.choice([other for other in self._shapes if other != shape] or [shape])

    def simpler(self, shape: str) -> list[str]:
        return [] if shape == "random" else ["random"]

    def describe(self, shape: str) -> Wording:
        return shape

    def make(self, requests: Sequence[tuple[str, Sizes]]) -> list[Sized | None]:
        made = self._chooser.make([self._request(*request) for request in requests])
        inputs = list({drawn.data: None for drawn in made if drawn})
        is_valid = dict(zip(inputs, self._are_valid(inputs), strict=True))
        return [
            Sized(drawn.data, self._measured(drawn)) if drawn and is_valid[drawn.data] else None
            for drawn in made
        ]

    def sizes_of(self, input: bytes) -> Sizes | None:
        [drawn] = self._chooser.make([Check(input)])
        return self._measured(drawn) if drawn else None

    def _measured(self, drawn: Drawn) -> Sizes:
        return {size.name: drawn.greatest[index] for index, size in self._sizes.items()}

    def _request(self, shape: str, sizes: Sizes) -> Draw:
        goals = [1 if site.is_outer else NO_GOAL for site in self._chooser.sites]
        counts = [size for size in self.sizes if size.kind == "count" and size.name in sizes]
        share = max((sizes[size.name] / size.most for size in counts), default=1)
        for index, size in self._sizes.items():
            usual = max(round(share * size.most), 1) if size.kind == "count" else ANY_LARGE
            goals[index] = sizes.get(size.name, usual)
        recipe = replace(self._shapes[shape], size=6, is_exact=True, rounds=1, goals=tuple(goals))
        return Draw(replace(recipe, most_bytes=cases.MOST_BYTES))
