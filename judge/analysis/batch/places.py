"""The parts of a program that a driver counts steps at."""

from msgspec import Struct


class Place(Struct, frozen=True, order=True):
    """A part of a program whose steps are counted apart. A line may have several."""

    line: int  # in the solution's entry file, or 0 where that is not known
    number: int = 0  # tells the places of one line apart
    built_in: str = ""  # such as `list.pop`, where the steps are made inside one
    is_io: bool = False  # it reads the input or writes the output
    lines: tuple[int, ...] = ()  # those that run once for each step here, where that is known
    weights: tuple[float, ...] = ()  # how its time is shared among those, if not equally


class Site(Struct, frozen=True):
    """What a driver's key stands for. Several may share a place."""

    place: Place
    cost_s: float  # of one step, in an ordinary run
    spent_s: float  # and in a counted one
