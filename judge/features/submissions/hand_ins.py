"""Grades a class's hand-ins for one problem or several."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from judge.features.session import Session
from judge.features.submissions.grading import Machines, NotJudged
from judge.features.submissions.submit import class_task
from judge.features.submissions.submitter import Outcome, Recorded, Submitter, submit_all
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.submission import Submission
from judge.model.verdict import Verdict
from judge.model.wording import message
from judge.storage.hand_ins import HandIn, HandIns, read_hand_ins
from judge.storage.history.history import History, open_history
from judge.storage.placing import spelling


class Asked(Struct, frozen=True):
    problem: str  # as it was typed
    name: str = ""  # that the students were told to give their files, if not the problem's own

    @classmethod
    def of(cls, word: str) -> "Asked":
        """Reads PROBLEM or NAME=PROBLEM."""
        name, _, problem = word.partition("=")
        return cls(problem, name) if problem and not Path(word).exists() else cls(word)

    def name_for(self, problem: Problem) -> str:
        return self.name or problem.slug.rpartition("/")[2]


class Coursework(Struct, frozen=True):
    submitters: dict[str, Submitter]  # by the name that stands for the problem
    hand_ins: HandIns
    history: History


class StudentGrades(Struct, frozen=True):
    hand_in: HandIn
    outcomes: dict[str, Outcome]  # for every problem, by its name

    @property
    def submissions(self) -> list[Submission]:
        return [one.submission for one in self.outcomes.values() if isinstance(one, Recorded)]

    @property
    def solved(self) -> int:
        return sum(one.verdict is Verdict.AC for one in self.submissions)

    @property
    def points(self) -> float | None:
        return sum(one.points or 0 for one in self.submissions) if self.is_complete else None

    @property
    def is_complete(self) -> bool:
        """False if a program has no verdict through no fault of the student's."""
        return not any(
            one.fault != "file"
            if isinstance(one, NotJudged)
            else one.submission.verdict is Verdict.JE
            for one in self.outcomes.values()
        )


@contextmanager
def open_coursework(session: Session, asked: Sequence[Asked], path: Path) -> Iterator[Coursework]:
    workspace = session.workspace
    problems = [workspace.load(one.problem) for one in asked]
    names = list(map(Asked.name_for, asked, problems))
    _require_distinct(names)
    session.on_progress(message("reading the hand-ins"))
    hand_ins = read_hand_ins(path, names, needs_name=any(one.name for one in asked))
    with open_history(workspace.root, writing=True) as history:
        submitters = {
            name: Submitter(session, history, problem, workspace.address(one.problem))
            for name, problem, one in zip(names, problems, asked, strict=True)
        }
        yield Coursework(submitters, hand_ins, history)


def _require_distinct(names: Sequence[str]) -> None:
    spellings = list(map(spelling, names))
    for name in names:
        if spellings.count(spelling(name)) > 1:
            raise BadInput.saying(
                "two problems have the name '{name}'. Write NAME=PROBLEM to tell them apart.",
                name=name,
            )


def grade_hand_ins(machines: Machines, work: Coursework, *, again: bool) -> Iterator[StudentGrades]:
    """Skips the programs that were judged before, unless `again` is set."""
    tasks = (
        class_task(submitter, one.programs[name], again=again)
        if name in one.programs
        else _missing(one, name)
        for one in work.hand_ins.students
        for name, submitter in work.submitters.items()
    )
    outcomes = submit_all(machines, tasks)
    for one in work.hand_ins.students:
        yield StudentGrades(one, {name: next(outcomes) for name in work.submitters})


def _missing(hand_in: HandIn, name: str) -> NotJudged:
    if hand_in.not_placed:
        return NotJudged(name, message("no file could be placed for this problem"))
    return NotJudged(name, message("nothing was handed in for this problem"))
