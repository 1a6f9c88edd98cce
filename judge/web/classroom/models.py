"""What class.db holds beside Django's users and sessions."""

import hashlib
import time
from typing import Any

from django.contrib.auth.models import User
from django.db import models

from judge.features.classroom.rules import Rules


class JoinCode(models.Model):
    """At most one. With none, nobody can join."""

    code: "models.CharField[str, str]" = models.CharField(max_length=20)


class Assignment(models.Model):
    """Moments are seconds since 1970, so that no change of time zone moves them."""

    title: "models.CharField[str, str]" = models.CharField(max_length=100)
    problems: "models.JSONField[Any, Any]" = models.JSONField(default=list)  # their locations
    starts_at: "models.FloatField[float, float]" = models.FloatField()
    deadline: "models.FloatField[float, float]" = models.FloatField()
    scoring: "models.CharField[str, str]" = models.CharField(max_length=10, default="points")
    late_until: "models.FloatField[Any, float | None]" = models.FloatField(null=True, blank=True)
    late_penalty: "models.IntegerField[int, int]" = models.IntegerField(default=10)
    freeze_minutes: "models.IntegerField[int, int]" = models.IntegerField(default=0)
    frozen_from: "models.FloatField[Any, float | None]" = models.FloatField(
        null=True, editable=False
    )
    hints: "models.BooleanField[bool, bool]" = models.BooleanField(default=True)
    counterexamples: "models.BooleanField[bool, bool]" = models.BooleanField(default=False)
    why: "models.IntegerField[int, int]" = models.IntegerField(default=0)  # a WhyLevel
    shows_scoreboard: "models.BooleanField[bool, bool]" = models.BooleanField(default=True)
    # The points of a problem by its location, where they are not the usual.
    weights: "models.JSONField[Any, Any]" = models.JSONField(default=dict, editable=False)
    # A student's own deadline, by the id of the account, which outlasts a change of username.
    extensions: "models.JSONField[Any, Any]" = models.JSONField(default=dict, editable=False)

    def save(self, *arguments: Any, **options: Any) -> None:
        """A freeze that has begun stays, even if the deadline moves, unless it was cleared."""
        starts = [self.deadline - 60 * self.freeze_minutes]
        if self.frozen_from is not None and self.frozen_from <= time.time():
            starts.append(self.frozen_from)
        self.frozen_from = min(starts) if self.freeze_minutes else None
        super().save(*arguments, **options)

    @property
    def version(self) -> str:
        """A form carries this, so that an old one cannot undo what was saved since."""
        values = [getattr(self, field.attname) for field in self._meta.fields]
        return hashlib.sha256(repr(values).encode()).hexdigest()

    @property
    def extended(self) -> list[tuple[User, float]]:
        """The students whose own deadline is later than the assignment's, each with it."""
        later = {int(id): own for id, own in self.extensions.items() if own > self.deadline}
        students = User.objects.filter(pk__in=later).order_by("username") if later else ()
        return [(one, later[one.pk]) for one in students]

    @property
    def rules(self) -> Rules:
        return Rules(
            starts_at=self.starts_at,
            deadline=self.deadline,
            is_icpc=self.scoring == "icpc",
            late_until=self.late_until,
            late_penalty=self.late_penalty,
            frozen_from=self.frozen_from,
            weights=tuple(self.weights.items()),
            extensions=tuple((one.username, own) for one, own in self.extended),
        )
