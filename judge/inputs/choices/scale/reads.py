"""Finds what each site stands for: a count, a list of values, a grid, the ends of edges."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from judge.inputs.choices.cases import largest_request
from judge.inputs.choices.chooser import Chooser, Drawn
from judge.inputs.choices.record import Record, Site
from judge.inputs.choices.requests import ANY_LARGE, NO_GOAL, Draw, Grow, Recipe, Spread
from judge.inputs.choices.scale.names import is_name_of_tests, names_of

PROBE_SIZE = 17  # no common bound is near it, so a bound that is near it follows a count
_FEW = 5  # values, among which a site makes a small choice
_PROVED_PRIME = 10**12  # forms.h only guesses beyond this

Use = Literal[
    "tests",  # counts the tests in one input
    "count",
    "rounds",  # says whether a loop that no count ends goes on
    "number",  # a single one
    "position",  # a single vertex or cell, such as the start
    "option",  # a single word, or a single number out of a few
    "values",
    "indices",  # values that a count bounds, such as the ends of an edge or a query
    "choices",  # values out of a few, such as the kinds of operations
    "text",
]


class Read(Struct, frozen=True):
    """A site, with what inputs of a known size show about it."""

    index: int
    site: Site
    name: str
    use: Use
    top: int  # its greatest magnitude or length in the largest input
    usual: int  # the same in a small random input
    times: int  # that it is read in the largest input
    is_grid: bool
    outer: int | None  # for the length of each of several lists: the site that counts the lists
    total: int  # the greatest sum of those lengths

    @property
    def may_be_prime(self) -> bool:
        is_number = self.site.kind == "integer" and self.use in ("number", "values")
        return is_number and _FEW < self.site.greatest <= _PROVED_PRIME

    @property
    def values(self) -> Sequence[int]:
        """Returns what a block can be made of, in the form that `Style.block` takes."""
        site = self.site
        if site.words:
            return range(len(site.words))
        if site.kind == "text":
            # With one letter, the learnt rule has only dodged a check such as "there is a way".
            letters = site.letters if len(site.letters) > 1 else site.letters + site.example_letters
            ordered = sorted(
                set(letters) - {" "}, key=lambda letter: (not letter.islower(), letter)
            )
            return [ord(letter) for letter in ordered]
        if self.use in ("choices", "option"):
            return range(site.least, site.greatest + 1)
        return -ANY_LARGE, ANY_LARGE


def reads_of(chooser: Chooser, source: str, grow: Callable[[Grow], Drawn | None]) -> list[Read]:
    """Returns one for each site, or none if no input can be made."""
    sites = chooser.sites
    goals = tuple(2 if site.is_outer else NO_GOAL for site in sites)
    recipe = Recipe(size=PROBE_SIZE, spread=Spread.RANDOM, is_exact=True, goals=goals)
    if not (largest := grow(largest_request())):
        return []
    [small] = chooser.make([Draw(recipe)])
    probe = _Probe(sites, chooser.record(small.data) if small else None)
    names = names_of(sites, source)
    uses = [probe.use_of(index, name) for index, name in enumerate(names)]
    # A limit on their sum allows either few long lists or many short ones.
    lists = [index for index, site in enumerate(sites) if site.is_outer and uses[index] == "count"]
    many = grow(largest_request(many=True)) if lists else None
    tops = [one.greatest for one in (largest, many) if one]
    reads = []
    for index, site in enumerate(sites):
        outer = max((one for one in lists if index in sites[one].counts), default=None)
        read = Read(
            index=index,
            site=site,
            name=names[index],
            use=uses[index],
            top=max(top[index] for top in tops),
            usual=(small or largest).greatest[index],
            times=largest.reads[index],
            is_grid=index in probe.grids,
            outer=outer,
            total=0 if outer is None else max(top[outer] * top[index] for top in tops),
        )
        reads.append(read)
    return reads


class _Probe:
    """What one small input shows."""

    def __init__(self, sites: Sequence[Site], record: Record | None) -> None:
        self._sites = sites
        data = record.data if record else b""
        tokens = [one for one in record.tokens if one.site < len(sites)] if record else []
        counts = {one.number for one in tokens if sites[one.site].role == "size"}
        bounds = {one.site: one.greatest for one in tokens}  # the last are the widest
        self._indices = {
            site
            for site, bound in bounds.items()
            if bound > _FEW and counts & {bound - 1, bound, bound + 1}
        }
        widths = Counter[tuple[int, int]]()  # by site and line
        for one in tokens:
            site = sites[one.site]
            is_row = site.kind == "text" and not (site.has_free_length or site.words)
            widths[one.site, data.rfind(b"\n", 0, one.start)] += one.number if is_row else 1
        rows = Counter(site for (site, _), width in widths.items() if width > 2)
        self.grids = {site for site, count in rows.items() if count > 2}

    def use_of(self, index: int, name: str) -> Use:
        site = self._sites[index]
        if site.kind == "more":
            return "rounds"
        if site.role == "size":
            return "tests" if self._counts_tests(index, name) else "count"
        if site.kind == "text":
            if site.words or site.greatest == 1:
                return "choices" if site.role == "item" else "option"
            return "text"
        is_few = site.greatest - site.least < _FEW and index not in self._indices
        if site.role == "item":
            is_index = index in self._indices or site.is_graph
            return "indices" if is_index else "choices" if is_few else "values"
        return "position" if self._is_position(index) else "option" if is_few else "number"

    def _counts_tests(self, index: int, name: str) -> bool:
        """Other counts of things with sizes are N words, or N lists of neighbours."""
        site = self._sites[index]
        has_sizes = any(self._sites[other].role == "size" for other in site.counts)
        covers_all = has_sizes and len(site.counts) == len(self._sites) - 1
        return site.is_outer and (is_name_of_tests(name) or (covers_all and name not in "nN"))

    def _is_position(self, index: int) -> bool:
        """Without a graph, a lone number that a count bounds is more likely a length."""
        singles = {one for one in self._indices if self._sites[one].role == "setting"}
        has_graph = any(site.is_graph for site in self._sites)
        return index in singles and (has_graph or bool(singles & {index - 1, index + 1}))
