"""Standings, by points or by the rules of the ICPC."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.features.classroom.rules import Rules
from judge.model.submission import Submission
from judge.model.verdict import Verdict

PENALTY_MINUTES = 20


class Cell(Struct, frozen=True):
    """One student on one problem."""

    tries: int = 0  # up to the first that was fully right. CE and JE are none
    points: float = 0.0
    solved_at: int | None = None  # whole minutes from the start
    is_late: bool = False  # the best submission
    frozen: int = 0  # submissions whose verdicts are not told
    judge_errors: int = 0  # submissions that may deserve more than they have

    @property
    def is_solved(self) -> bool:
        return self.solved_at is not None

    @property
    def penalty(self) -> int:
        return 0 if self.solved_at is None else self.solved_at + PENALTY_MINUTES * (self.tries - 1)


class Row(Struct, frozen=True):
    user: str
    cells: tuple[Cell, ...]
    rank: int = 0

    @property
    def points(self) -> float:
        return round(sum(cell.points for cell in self.cells), 2)

    @property
    def solved(self) -> int:
        return sum(cell.is_solved for cell in self.cells)

    @property
    def penalty(self) -> int:
        return sum(cell.penalty for cell in self.cells)

    @property
    def judge_errors(self) -> int:
        return sum(cell.judge_errors for cell in self.cells)


class Standings(Struct, frozen=True):
    rules: Rules
    problems: Sequence[str]
    rows: list[Row]

    def cell(self, row: Row, problem: str) -> Cell:
        return row.cells[self.problems.index(problem)] if problem in self.problems else Cell()


def scoreboard(
    rules: Rules, problems: Sequence[str], users: Iterable[str], submissions: Iterable[Submission]
) -> list[Row]:
    """Rules with no freeze give the true standings."""
    by_user = defaultdict(list)
    for one in submissions:
        by_user[one.user].append(one)
    return ranked(rules, [row_of(rules, problems, user, by_user[user]) for user in users])


def row_of(rules: Rules, problems: Sequence[str], user: str, own: Iterable[Submission]) -> Row:
    rules = rules.of(user)
    made = by_user_and_problem(one for one in own if rules.counts(one.handed_in_at))
    return Row(user, tuple(_cell(rules, made[user, problem]) for problem in problems))


def ranked(rules: Rules, rows: Sequence[Row]) -> list[Row]:
    """Ranks the best first, and ties share a rank."""
    ranks: dict[tuple[float, ...], int] = {}
    ordered = sorted((_standing(rules, row), row.user, row) for row in rows)
    return [
        replace(row, rank=ranks.setdefault(standing, place))
        for place, (standing, _, row) in enumerate(ordered, 1)
    ]


def by_user_and_problem(
    submissions: Iterable[Submission],
) -> defaultdict[tuple[str, str], list[Submission]]:
    """Groups submissions in the order they were handed in, except those replaced by a rejudging."""
    made = defaultdict(list)
    for one in sorted(submissions, key=lambda one: one.handed_in_at):
        if not one.rejudged_as:
            made[one.user, one.location].append(one)
    return made


def worth(rules: Rules, submission: Submission) -> float:
    """Returns the points that it gives, after any penalty for being late."""
    kept = rules.of(submission.user).share(submission.handed_in_at)
    return round(rules.full_points(submission.location) * _share_earned(submission) * kept, 2)


def counts(rules: Rules, submission: Submission) -> bool:
    return rules.of(submission.user).counts(submission.handed_in_at)


def _share_earned(submission: Submission) -> float:
    if submission.points is not None and submission.max_points:
        return min(1.0, submission.points / submission.max_points)
    return float(submission.verdict is Verdict.AC)


def _standing(rules: Rules, row: Row) -> tuple[float, ...]:
    if not rules.is_icpc:
        return (-row.points,)
    return -row.solved, row.penalty, max((cell.solved_at or 0 for cell in row.cells), default=0)


def _cell(rules: Rules, submissions: Sequence[Submission]) -> Cell:
    cell, best = Cell(), (-1.0, 0.0)
    for one in submissions:
        moment, earned = one.handed_in_at, _share_earned(one)
        if rules.is_frozen(moment):
            cell = replace(cell, frozen=cell.frozen + 1)
        elif one.verdict is Verdict.JE:
            cell = replace(cell, judge_errors=cell.judge_errors + 1)
        elif one.verdict is not Verdict.CE:
            cell = replace(cell, tries=cell.tries + 1)
            if (grade := (worth(rules, one), earned)) > best:
                cell, best = replace(cell, points=grade[0], is_late=moment > rules.deadline), grade
            if one.verdict is Verdict.AC and (rules.is_icpc or earned == 1):
                return replace(cell, solved_at=int(moment - rules.starts_at) // 60)
    return cell
