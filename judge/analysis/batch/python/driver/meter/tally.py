"""Adds up the steps of a run, and stops it when counting them has taken its time."""

from __future__ import annotations

from operator import add, mul

from ..hooks import NAMES, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

COLLECT_EVERY = 1000  # steps of one loop or function
LOOKS = 16  # so many runs of an operator in a row must be cheap before we look away
CHARGE_NS = 1500  # what it takes to count one call of a built-in


class Tally:
    def __init__(self, block_ns: list[float], operations: int, most_ns: int) -> None:
        self.block_ns, self.most_ns = block_ns, most_ns
        self.recent = [0] * len(block_ns)  # the steps of each block since the last collection
        # Most operators only ever see small numbers, so each is watched only now and then.
        self.watched = [LOOKS] * operations
        self.start_run()
        NAMES.update(__judge_counts__=self.recent, __judge_watched__=self.watched)
        NAMES.update(__judge_most__=COLLECT_EVERY, __judge_stop__=self.check)
        NAMES.update(__judge_take__=self.take)

    def start_run(self) -> None:
        self.blocks = self.recent[:] = [0] * len(self.recent)
        self.watched[:] = [LOOKS] * len(self.watched)
        self.built_ins: dict[tuple[int, str], list[float]] = {}  # steps and nanoseconds
        self.spent_ns = 0.0

    def take(self, block: int) -> None:
        self.recent[block] = count = self.recent[block] + 1
        if count > NAMES["__judge_most__"]:
            self.check()

    def check(self) -> None:
        self.collect()
        if self.spent_ns > self.most_ns or NAMES["__judge_most__"] < 0:
            stop()

    def collect(self) -> None:
        recent = self.recent
        self.blocks = list(map(add, self.blocks, recent))
        self.spent_ns += sum(map(mul, self.block_ns, recent))
        recent[:] = [0] * len(recent)
        self.watched[:] = [looks or 1 for looks in self.watched]

    def charge(self, operation: int, name: str, steps: float, ns: float) -> None:
        """Counts the work that a built-in does in one call."""
        if (sums := self.built_ins.get((operation, name))) is None:
            sums = self.built_ins[operation, name] = [0, 0]
        sums[0] += steps
        sums[1] += ns
        self.spent_ns += CHARGE_NS + ns
        if self.spent_ns > self.most_ns:
            stop()

    def finish_run(self) -> dict[str, Any]:
        """A block's key is its number. A built-in's is the number of its operation and its name."""
        self.collect()
        counts = {str(block): count for block, count in enumerate(self.blocks) if count}
        seconds = {}
        for (operation, name), (steps, ns) in self.built_ins.items():
            key = f"{operation} {name}"
            counts[key], seconds[key] = round(steps), ns / 1e9
        return {"counts": counts, "seconds": seconds}
