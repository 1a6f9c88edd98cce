"""When an assignment takes submissions, and what they are worth."""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Phase = Literal["upcoming", "open", "late", "closed"]

FULL_POINTS = 100  # of a problem that has no weight
_DAY_S = 24 * 60 * 60


class Rules(Struct, frozen=True, kw_only=True):
    """Moments are seconds since 1970. For one student's times, ask `of` first."""

    starts_at: float
    deadline: float
    is_icpc: bool = False
    late_until: float | None = None
    late_penalty: float = 0  # percent, for each day that has begun since the deadline
    frozen_from: float | None = None
    # These are pairs, so that the rules can be a key.
    weights: tuple[tuple[str, float], ...] = ()  # a problem's location, and its points
    extensions: tuple[tuple[str, float], ...] = ()  # a username, and that student's deadline

    def of(self, user: str) -> "Rules":
        """Returns the rules with the student's own deadline."""
        return self._until(dict(self.extensions).get(user, self.deadline))

    @property
    def longest(self) -> "Rules":
        """The rules of whoever has the most time. Until they end, the assignment is running."""
        return self._until(max((own for _, own in self.extensions), default=self.deadline))

    def full_points(self, location: str) -> float:
        return FULL_POINTS if self.is_icpc else dict(self.weights).get(location, FULL_POINTS)

    def phase(self, moment: float) -> Phase:
        if moment < self.starts_at:
            return "upcoming"
        if moment <= self.deadline:
            return "open"
        return "late" if self.late_until and moment <= self.late_until else "closed"

    def counts(self, moment: float) -> bool:
        """A contest takes late submissions only for practice."""
        return self.phase(moment) == "open" or (self.phase(moment) == "late" and not self.is_icpc)

    def share(self, moment: float) -> float:
        """Of its points, that a submission made then keeps."""
        days = max(0, math.ceil((moment - self.deadline) / _DAY_S))
        return max(0.0, 1 - days * self.late_penalty / 100) if self.counts(moment) else 0.0

    def is_frozen(self, moment: float) -> bool:
        return self.frozen_from is not None and moment >= self.frozen_from

    def _until(self, deadline: float) -> "Rules":
        """The time for late work moves by as much as the deadline."""
        if deadline <= self.deadline:
            return self
        late_until = self.late_until and self.late_until + deadline - self.deadline
        return replace(self, deadline=deadline, late_until=late_until, extensions=())
