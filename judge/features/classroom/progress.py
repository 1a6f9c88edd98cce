"""Who is stuck on what, and who fails on the same case."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct

from judge.features.classroom.mistakes import failed_case
from judge.features.classroom.scoreboard import Standings, by_user_and_problem, counts
from judge.model.submission import Details, Submission
from judge.model.verdict import Verdict


class Stuck(Struct, frozen=True):
    latest: Submission
    tries: int


class SameFailure(Struct, frozen=True):
    case: str  # empty where no case is to blame
    verdict: Verdict
    students: list[Stuck]  # most tries first


class ProblemProgress(Struct, frozen=True):
    location: str
    solved: list[str]
    not_started: list[str]
    failures: list[SameFailure]  # the commonest first

    @property
    def students(self) -> list[Stuck]:
        return [one for failure in self.failures for one in failure.students]

    @property
    def stuck(self) -> int:
        return len(self.students)


def class_progress(
    standings: Standings,
    submissions: Iterable[Submission],
    details_of: Callable[[Submission], Details],
) -> list[ProblemProgress]:
    made = by_user_and_problem(one for one in submissions if counts(standings.rules, one))
    rows = sorted(standings.rows, key=lambda row: row.user)
    found = []
    for location in standings.problems:
        solved, not_started = [], []
        stuck = defaultdict(list)
        for row in rows:
            tries = made[row.user, location]
            if not tries:
                not_started.append(row.user)
            elif standings.cell(row, location).is_solved:
                solved.append(row.user)
            else:
                latest = tries[-1]
                where = failed_case(details_of(latest)), latest.verdict
                stuck[where].append(Stuck(latest, len(tries)))
        failures = [
            SameFailure(*where, sorted(students, key=lambda one: -one.tries))
            for where, students in sorted(stuck.items(), key=lambda item: -len(item[1]))
        ]
        found.append(ProblemProgress(location, solved, not_started, failures))
    return found
