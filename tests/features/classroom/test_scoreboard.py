from itertools import count

import pytest
from msgspec.structs import replace

from judge.features.classroom.progress import class_progress
from judge.features.classroom.rules import Rules
from judge.features.classroom.scoreboard import Cell, Standings, scoreboard
from judge.model.limits import Limits
from judge.model.submission import CaseRecord, Details, Submission
from judge.model.verdict import Verdict

DAY = 24 * 60
HOMEWORK = Rules(starts_at=0, deadline=6000, late_until=6000 + 180 * DAY, late_penalty=40)
CONTEST = replace(HOMEWORK, is_icpc=True)
_ids = count(1)


def made(user, problem, minute, verdict, points=None, **rest):
    scores = points, points and 50
    facts = problem, problem, "main.py", Verdict(verdict), *scores, 0, 1, 0.0, 0, "", "", ""
    return Submission(next(_ids), 60 * minute, *facts, user=user, **rest)


def cell(rules, *tries):
    [row] = scoreboard(rules, "A", "k", [made("k", "A", *one) for one in tries])
    return row.cells[0]


@pytest.mark.parametrize(
    ("minute", "points"),
    [(-1, 0), (0, 100), (100, 100), (101, 60), (100 + DAY, 60), (101 + DAY, 20), (3 * DAY, 0)],
)
def test_each_day_begun_costs_the_penalty(minute, points):
    assert cell(HOMEWORK, (minute, "AC")).points == points


def test_the_best_counts_after_its_penalty():
    assert cell(HOMEWORK, (1, "WA", 40), (2, "WA", 10), (101, "AC", 50)) == Cell(3, 80, 101)
    assert cell(HOMEWORK, (1, "WA", 10), (101, "AC", 50)) == Cell(2, 60, 101, is_late=True)


def test_work_so_late_that_it_earns_nothing_is_marked_late():
    assert cell(HOMEWORK, (3 * DAY, "AC")) == Cell(1, 0, 3 * DAY, is_late=True)
    assert cell(HOMEWORK, (1, "WA"), (3 * DAY, "AC")).is_late
    assert not cell(HOMEWORK, (1, "WA"), (3 * DAY, "WA")).is_late


def test_accepted_with_part_of_the_points_can_still_be_bettered():
    assert cell(HOMEWORK, (1, "AC", 25), (2, "AC", 50)).points == 100


def test_a_contest_charges_for_wrong_tries_before_the_right_one():
    tries = (1, "WA"), (2, "CE"), (3, "JE"), (4, "TLE"), (35.9, "AC"), (40, "WA")
    assert cell(CONTEST, *tries).penalty == 35 + 2 * 20
    assert cell(CONTEST, (1, "WA")).penalty == 0
    assert not cell(CONTEST, (101, "AC")).is_solved


def test_a_contest_ranks_by_solved_then_penalty_then_last_solve():
    solves = {"a": (10, 30), "b": (20, 20), "c": (20, 20), "d": (1,), "e": (5, 50), "f": ()}
    submissions = [
        made(user, problem, minute, "AC")
        for user, minutes in solves.items()
        for problem, minute in zip("AB", minutes, strict=False)
    ]
    rows = scoreboard(CONTEST, "AB", solves, [*submissions, made("teacher", "A", 0, "AC")])
    assert " ".join(f"{row.rank}{row.user}" for row in rows) == "1b 1c 3a 4e 5d 6f"


@pytest.mark.parametrize("rules", [HOMEWORK, CONTEST])
def test_a_freeze_tells_nothing_of_later_verdicts(rules):
    frozen = replace(rules, frozen_from=60 * 50)
    cells = {cell(frozen, (1, "WA"), (50, one), (60, "WA")) for one in ("AC", "WA", "CE")}
    assert cells == {Cell(tries=1, frozen=2)}


def test_a_rejudging_counts_at_the_time_of_the_original():
    old = made("k", "A", 5, "WA", rejudged_as=99)
    new = made("k", "A", 9999, "AC", first_submitted_at=old.submitted_at)
    assert scoreboard(CONTEST, "A", "k", [old, new])[0].penalty == 5


def test_those_who_are_stuck_are_grouped_by_the_case_of_their_latest_try():
    tries = [("a", 1), ("a", 2), ("b", 2), ("c", 3), ("d", 2)]
    submissions = [made(user, "A", minute, "WA") for user, minute in tries]

    def details(one):
        return Details(Limits(), (CaseRecord(f"{one.submitted_at}", one.verdict, 0, 0, 0),), (), "")

    submissions += [made("d", "A", 1, "AC"), made("e", "A", -1, "AC")]  # e's is before the start
    standings = Standings(HOMEWORK, "A", scoreboard(HOMEWORK, "A", "abcde", submissions))
    [found] = class_progress(standings, submissions, details)
    groups = [
        (same.case, [(one.latest.user, one.tries) for one in same.students])
        for same in found.failures
    ]
    assert groups == [("120", [("a", 2), ("b", 1)]), ("180", [("c", 1)])]
    assert (found.solved, found.not_started, found.stuck) == (["d"], ["e"], 3)


def test_a_contest_counts_only_an_accepted_submission_as_solved():
    assert not cell(CONTEST, (1, "WA", 50)).is_solved  # full points, but wrong on a sample


def test_our_own_failures_are_counted_apart():
    assert cell(HOMEWORK, (1, "JE"), (2, "CE")) == Cell(judge_errors=1)


def test_a_weight_and_one_students_deadline_change_only_what_they_should():
    day = 60 * DAY
    rules = Rules(
        starts_at=0,
        deadline=day,
        late_until=2 * day,
        late_penalty=50,
        weights=(("A", 30),),
        extensions=(("k", 3 * day), ("earlier", 1)),
    )
    assert [rules.of("k").phase(days * day) for days in (3, 4, 5)] == ["open", "late", "closed"]
    assert (rules.of("earlier").deadline, rules.longest.late_until) == (day, 4 * day)
    handed_in = [("k", "A", 3), ("k", "B", 4), ("j", "A", 2), ("j", "B", 3)]
    submissions = [made(user, one, days * DAY, "AC") for user, one, days in handed_in]
    rows = scoreboard(rules, "AB", "jk", submissions)
    assert [[(cell.points, cell.is_late) for cell in row.cells] for row in rows] == [
        [(30, False), (50, True)],
        [(15, True), (0, False)],
    ]
