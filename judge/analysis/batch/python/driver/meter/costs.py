"""What the functions of Python and its libraries cost, by their documented complexity.

One that is not listed costs the sizes of its arguments. The object of a method is its first
argument. The times were taken on CPython 3.11.
"""

from __future__ import annotations

from .sizes import log, parts_of, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Arguments = Sequence[Any]

# Nanoseconds for one item.
BYTE_NS, MOVE_NS, COPY_NS, SCAN_NS, HASH_NS = 0.02, 0.12, 2.5, 13.0, 40.0

# These take constant or amortized time on any object, or leave the work to whoever iterates.
# Some look at their caller's frame, and so must be called directly.
FREE = frozenset(
    """len range enumerate reversed iter next abs ord chr divmod round float bool type id isinstance
    issubclass hasattr getattr setattr callable slice open exit quit super locals globals vars dir
    eval exec _getframe namedtuple append appendleft popleft popitem get setdefault items keys
    values clear move_to_end bit_length bit_count sqrt choice randint cache lru_cache cache_clear
    partial defaultdict pairwise""".split()  # noqa: SIM905
)
# These read all of an iterator that they are given, or as much as they need.
CONSUMERS = frozenset(
    """sum min max any all list tuple set frozenset dict deque sorted Counter join extend extendleft
    update union reduce prod nlargest nsmallest SortedList SortedSet""".split()  # noqa: SIM905
)
IO = frozenset(["input", "print", "read", "readline", "readlines", "write", "writelines"])


def given(arguments: Arguments, result: Any) -> float:
    return sum(map(size, arguments))


def added(arguments: Arguments, result: Any) -> float:
    return sum(map(size, arguments[1:]))


def made(arguments: Arguments, result: Any) -> float:
    return size(result)


def smallest(arguments: Arguments, result: Any) -> float:
    return min(map(size, arguments[:2]))


def printed(arguments: Arguments, result: Any) -> float:
    return sum(1 if type(one) is str else size(one) or 1 for one in arguments)


def summed(arguments: Arguments, result: Any) -> float:
    """Adding up lists copies all that came before, at each step."""
    return size(arguments[0]) * (1 + size(result) / 8)


def chosen(arguments: Arguments, result: Any) -> float:
    return size(arguments[0]) if len(arguments) == 1 else 0


def transposed(arguments: Arguments, result: Any) -> float:
    """The rows of `zip(*grid)` are counted where they are read, but not their items."""
    return len(arguments) * smallest(arguments, result) if len(arguments) > 3 else 0


def searched(arguments: Arguments, result: Any) -> float:
    return log(size(arguments[0]) or 1)


def queued(arguments: Arguments, result: Any) -> float:
    return log(len(arguments[0].queue))


def ordered(arguments: Arguments, result: Any) -> float:
    items = max(map(size, arguments), default=0)
    return items * log(items)


def selected(arguments: Arguments, result: Any) -> float:
    return max(map(size, arguments)) * log(size(result))


def shifted(arguments: Arguments, result: Any) -> float:
    """Counts the items behind the index."""
    items, at = len(arguments[0]), arguments[1] if len(arguments) > 1 else -1
    return items if not isinstance(at, int) else max(0, items - at) if at >= 0 else min(-at, items)


def found(arguments: Arguments, result: Any) -> float:
    """Counts the items from the start of the search to its result."""
    start = arguments[2] if len(arguments) > 2 and type(arguments[2]) is int else 0
    end = result if result >= 0 else len(arguments[0])
    return max(0, end - max(0, start)) + (size(arguments[1]) or 1)


def halved(arguments: Arguments, result: Any) -> float:
    """Euclid's algorithm takes about a step for each bit of the smaller number."""
    bits = sorted(one.bit_length() for one in arguments if isinstance(one, int))
    return sum(bits[:-1])


def powered(arguments: Arguments, result: Any) -> float:
    if len(arguments) < 3 or not isinstance(arguments[1], int):
        return float(size(result) ** 1.585)
    bits = (arguments[1] if arguments[1] >= 0 else arguments[2]).bit_length()
    return int(bits * (1 + size(arguments[2]) ** 2))


def multiplied(arguments: Arguments, result: Any) -> float:
    return int(min(arguments)) + size(result) if result else 0


def rotated(arguments: Arguments, result: Any) -> float:
    return min(len(arguments[0]), abs(int(arguments[1]))) if len(arguments) > 1 else 1


def copied(arguments: Arguments, result: Any) -> float:
    return sum(size(part) for part in parts_of(result) if type(part) is not str)


class Cost:
    def __init__(
        self, steps: Callable[[Arguments, Any], float], step_ns: float, call_ns: float = 0
    ) -> None:
        self.steps, self.step_ns, self.call_ns = steps, step_ns, call_ns


_SORTED = "SortedList SortedKeyList SortedSet SortedDict"
_TABLE: dict[str, Cost | None] = {
    "itertools.* operator.* typing.* threading.* merge dict.pop OrderedDict.pop deque.pop": None,
    "set.add set.discard set.remove set.pop Queue.put Queue.put_nowait": None,
    "map filter": Cost(lambda arguments, result: 0, 0),  # only their function costs anything
    "zip": Cost(transposed, SCAN_NS),
    "list tuple deque list.* deque.copy copy": Cost(given, COPY_NS),
    "list.count list.remove deque.remove heapify": Cost(given, SCAN_NS),
    "set frozenset dict set.* frozenset.* dict.*": Cost(given, HASH_NS),
    "Counter": Cost(given, 70, 1000),
    "shuffle": Cost(added, 300),
    "sum": Cost(summed, 6),
    "min max": Cost(chosen, 18),
    "extend extendleft": Cost(added, COPY_NS),
    "update subtract difference_update": Cost(added, HASH_NS),
    "intersection isdisjoint startswith endswith": Cost(smallest, SCAN_NS),
    "str.* bytes.* bytearray.*": Cost(given, 1),
    "split splitlines": Cost(given, 12),
    "str repr format bin oct hex int.to_bytes join zfill ljust rjust center": Cost(made, 10, 40),
    "bytes bytearray": Cost(made, 1),
    "sorted sort": Cost(ordered, 9),
    "nlargest nsmallest most_common": Cost(selected, SCAN_NS, 1000),
    "heappush": Cost(searched, 8),
    "heappop heapreplace heappushpop": Cost(searched, 45),
    "bisect bisect_left bisect_right": Cost(searched, 25),
    "insort insort_left insort_right": Cost(given, 2 * MOVE_NS, 300),
    "PriorityQueue.put": Cost(queued, 50, 2000),
    _SORTED: Cost(ordered, SCAN_NS, 2000),
    _SORTED.replace(" ", ".* ") + ".*": Cost(searched, 40, 400),
    "list.pop bytearray.pop": Cost(shifted, MOVE_NS),
    "list.insert deque.insert": Cost(shifted, 4 * MOVE_NS),
    "list.index tuple.index deque.index": Cost(found, SCAN_NS),
    "str.find str.index bytes.find bytes.index": Cost(found, 0.5),
    "rotate": Cost(rotated, 1),
    "gcd lcm": Cost(halved, 4),
    "pow": Cost(powered, 60),
    "factorial comb perm": Cost(multiplied, 30),
    "deepcopy": Cost(copied, 300, 1000),
    "input": Cost(made, 1, 1200),
    "read readline readlines": Cost(made, 1, 60),
    "print": Cost(printed, 150, 250),
    "write writelines": Cost(added, 1, 60),
}
_COSTS = {name: cost for names, cost in _TABLE.items() for name in names.split()}
_UNLISTED = Cost(given, SCAN_NS)


def cost_of(module: str, owner: str, name: str) -> Cost | None:
    """Returns None where a call takes constant time. `owner` is the class of a method."""
    if name in FREE or name.startswith("__"):
        return None
    for key in f"{owner}.{name}", name, f"{owner or module}.*":
        if key in _COSTS:
            return _COSTS[key]
    return _UNLISTED
