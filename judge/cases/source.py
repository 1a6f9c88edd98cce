"""Where a problem's inputs come from: its `input:` description, a validator or a generator."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from judge.inputs.clues import NO_CONSTANTS, Constants, Parent
from judge.inputs.named import Part
from judge.inputs.scaling import Scalable
from judge.inputs.shrink.shrinker import FirstFailing
from judge.model.wording import Wording

# A search backs off from a family when the reference is too slow for it.
SMALL_VALUES, ANY_VALUES = "small values", "any values"


class Round(Struct, frozen=True):
    """One input of a search. It is made when it is needed, on any thread."""

    make: Callable[[], bytes | None]  # None: there is no such input
    family: str  # rounds that are about equally hard for the reference
    size: int = 0
    may_hang: bool = False  # a failure to make it may have cost a whole time limit


class InputSource(ABC):
    """Any thread may use it."""

    def builds(self) -> list[Callable[[], object]]:
        """Returns the builds that the first input would wait for. They can run in parallel."""
        return []

    @abstractmethod
    def sweep(self, seed: str, most: int, constants: Constants = NO_CONSTANTS) -> list[Round]:
        """Returns rounds from the smallest input up, and skips some if there are over `most`."""

    @abstractmethod
    def why_no_input(self) -> Wording:
        """Explains why no round of a sweep made an input."""


class StructuredSource(InputSource):
    """It knows the parts of an input, and so can change them."""

    def edits(
        self, parents: Sequence[Parent], each: int, seed: str, constants: Constants
    ) -> list[bytes]:
        """Returns about `each` small inputs near each parent. A validator may reject some."""
        return []

    @abstractmethod
    def parts(self, inputs: Sequence[bytes]) -> list[list[Part] | None]:
        """Returns the named values of each input, or None for one that it cannot read."""

    @abstractmethod
    def shrink(self, data: bytes, first_failing: FirstFailing) -> bytes:
        """Offers ever smaller inputs. The problem's validators may reject some."""

    @abstractmethod
    def scaling(self) -> Scalable[Any]:
        """Raises BadInput where there is no size to grow."""
