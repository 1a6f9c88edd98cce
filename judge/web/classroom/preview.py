"""Before an assignment is changed, shows the teacher whose grades that would change."""

import hashlib
from collections.abc import Mapping

from msgspec import Struct

from judge.features.classroom.changes import Changes, changes, waiting_changed
from judge.web.classroom.models import Assignment
from judge.web.classroom.standings import standings, take_roll
from judge.web.request import Request


class Preview(Struct, frozen=True):
    changes: Changes
    waiting: list[str]  # the users who have no verdict yet, and whose grades may change
    names: Mapping[str, str]

    @property
    def key(self) -> str:
        """A yes carries this, so that it agrees only to what was shown."""
        shown = [(one.before.user, one.cells) for one in self.changes.students], self.waiting
        return hashlib.sha256(repr(shown).encode()).hexdigest()


def unconfirmed(request: Request, saved: Assignment, edited: Assignment) -> Preview | None:
    """Returns the changes to grades, unless there are none or the teacher has agreed to them."""
    roll = take_roll()
    with request.service.history() as history:  # first, so that no verdict falls between the two
        queued = [one for one in history.queued() if one.assignment == saved.pk]
    before, after = (standings(request, one, roll) for one in (saved, edited))
    waiting = sorted({one.user for one in waiting_changed(before, after, queued)})
    preview = Preview(changes(before, after), waiting, roll.names)
    is_change = preview.changes.students or waiting
    return preview if is_change and request.POST.get("confirm") != preview.key else None
