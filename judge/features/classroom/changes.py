"""Whose grades differ between two standings, and how."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.features.classroom.rules import Rules
from judge.features.classroom.scoreboard import Cell, Row, Standings, counts, scoreboard
from judge.model.submission import Queued, Submission
from judge.model.verdict import Verdict


class Change(Struct, frozen=True):
    before: Row
    after: Row
    cells: list[tuple[str, Cell, Cell]]  # each problem whose grade differs, before and after


class Changes(Struct, frozen=True):
    was_icpc: bool
    is_icpc: bool
    students: list[Change]  # by username


def changes(before: Standings, after: Standings) -> Changes:
    """Both have the same students. A problem that one of them lacks earns nothing there."""
    problems = dict.fromkeys([*before.problems, *after.problems])
    new_rows, found = {row.user: row for row in after.rows}, []
    for old in sorted(before.rows, key=lambda row: row.user):
        new = new_rows[old.user]
        pairs = [(one, before.cell(old, one), after.cell(new, one)) for one in problems]
        if cells := [
            (problem, was, now)
            for problem, was, now in pairs
            if _grade(before.rules, was) != _grade(after.rules, now)
        ]:
            found.append(Change(old, new, cells))
    return Changes(before.rules.is_icpc, after.rules.is_icpc, found)


def changes_by_rejudging(now: Standings, submissions: Iterable[Submission]) -> Changes:
    """Compares with the standings that each submission's first verdict would give."""
    first = [replace(one, rejudged_as=None) for one in submissions if not one.first_submitted_at]
    return changes(_given_by(now, first), now)


def changes_if_rejudged(
    now: Standings, submissions: Iterable[Submission], rejudged: Mapping[int, Submission]
) -> Changes:
    """`rejudged` has, by id, what some of the submissions would become."""
    submissions = list(submissions)
    after = _given_by(now, (rejudged.get(one.id, one) for one in submissions))
    return changes(_given_by(now, submissions), after)


def waiting_changed(before: Standings, after: Standings, waiting: Sequence[Queued]) -> list[Queued]:
    """Returns those with no verdict yet that could earn more or less than before."""

    def most(standings: Standings, one: Queued) -> tuple[bool, float] | None:
        rules = standings.rules.of(one.user)
        if one.location not in standings.problems or not rules.counts(one.submitted_at):
            return None
        return rules.is_icpc, rules.full_points(one.location) * rules.share(one.submitted_at)

    users = {row.user for row in before.rows}
    new = (one for one in waiting if one.user in users and not one.rejudges)
    return [one for one in new if most(before, one) != most(after, one)]


def mixed_problems(standings: Standings, submissions: Iterable[Submission]) -> list[str]:
    """Returns the problems whose grades do not all rest on the same cases and rules."""
    users, conditions = {row.user for row in standings.rows}, defaultdict(set)
    for one in submissions:
        if one.user in users and counts(standings.rules, one) and one.verdict is not Verdict.JE:
            conditions[one.location].add((one.cases_hash, one.rules_hash))
    return [location for location in standings.problems if len(conditions[location]) > 1]


def _given_by(like: Standings, submissions: Iterable[Submission]) -> Standings:
    users = [row.user for row in like.rows]
    return replace(like, rows=scoreboard(like.rules, like.problems, users, submissions))


def _grade(rules: Rules, cell: Cell) -> tuple[str, float] | None:
    if rules.is_icpc:
        return ("penalty", cell.penalty) if cell.is_solved else None
    return ("points", cell.points) if cell.points else None
