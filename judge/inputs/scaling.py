"""Inputs that can be made at any size, so that what is slow when small can be tried when large."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from judge.model.wording import Wording

# Says how an input's values are chosen, whatever its sizes. It is a frozen, hashable value.
Shape = TypeVar("Shape")
Sizes = Mapping[str, int]  # by the name of each Size


class Size(Struct, frozen=True):
    """Something in an input that can grow, and so may appear in a cost."""

    name: str  # in the problem's own words: `N`, `len(nums)`, `max(nums)`
    # A "count" of items, a single "number" such as a capacity, or the largest "value" of the items.
    kind: Literal["count", "number", "value"]
    least: int
    most: int


class Sized(Struct, frozen=True):
    input: bytes
    sizes: Sizes  # all of them, as they came out


class Scalable(ABC, Generic[Shape]):
    """The same request always gives the same input. Any thread may use it."""

    @property
    @abstractmethod
    def sizes(self) -> Sequence[Size]:
        """Lists the main size first."""

    @abstractmethod
    def shapes(self) -> list[Shape]:
        """Returns the typical shape, and then those that are known to be hard."""

    @abstractmethod
    def varied(self, shape: Shape, random: Random) -> Shape:
        """Returns the shape with one thing changed."""

    @abstractmethod
    def simpler(self, shape: Shape) -> list[Shape]:
        """Returns the shapes in which one thing is typical again."""

    @abstractmethod
    def describe(self, shape: Shape) -> Wording:
        """Says in a few words how the shape differs from the typical one."""

    @abstractmethod
    def make(self, requests: Sequence[tuple[Shape, Sizes]]) -> list[Sized | None]:
        """Returns a valid input for each request, or None where there is none.

        A size that the other sizes do not allow is moved to the nearest that they do.
        One that is left out is for the shape to choose.
        """

    @abstractmethod
    def sizes_of(self, input: bytes) -> Sizes | None:
        """Returns None if the input cannot be read."""
