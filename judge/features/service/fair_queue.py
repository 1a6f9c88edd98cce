"""A queue in which owners take turns, however much each has waiting."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

Item = TypeVar("Item")


class FairQueue(Generic[Item]):
    """An owner has one item at a time in work, and then goes to the back of the line."""

    def __init__(self) -> None:
        self._items: dict[str, deque[Item]] = {}  # by owner; the first may be in work
        self._line: deque[str] = deque()  # owners with nothing in work
        self._changed = threading.Condition()
        self._is_closed = False

    def put(self, owner: str, item: Item) -> None:
        with self._changed:
            if owner not in self._items:
                self._items[owner] = deque()
                self._line.append(owner)
            self._items[owner].append(item)
            self._changed.notify()

    @contextmanager
    def turn(self) -> Iterator[Item | None]:
        """Waits for the next item, which is in work during the block. None once it is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._line or self._is_closed)
            owner = None if self._is_closed else self._line.popleft()
        if owner is None:
            yield None
            return
        try:
            yield self._items[owner][0]
        finally:
            with self._changed:
                self._items[owner].popleft()
                if self._items[owner]:
                    self._line.append(owner)
                    self._changed.notify()
                else:
                    del self._items[owner]

    @property
    def is_empty(self) -> bool:
        """Whether nothing waits or is in work."""
        return not self._items

    def count(self, owner: str) -> int:
        with self._changed:
            return len(self._items.get(owner, ()))

    def ahead_of(self, owner: str, item: Item) -> int:
        """About how many start before it, if nothing more comes."""
        with self._changed:
            if item not in self._items.get(owner, ()):
                return 0
            own = self._items[owner].index(item)
            ahead, rounds = own, own + (owner in self._line)
            for other in self._line:
                if other == owner:
                    rounds = own
                else:
                    ahead += min(rounds, len(self._items[other]))
            return ahead

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
