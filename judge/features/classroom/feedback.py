"""Finds what to tell each student of their hand-in, and the teacher of the whole class."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.normal_form import normal_form
from judge.cases.class_search import identical_groups
from judge.features.classroom.disclosure import Feedback
from judge.features.classroom.explaining import ShownExplanation, can_explain, explain_for
from judge.features.classroom.mistakes import Failed, Mistakes, find_mistakes, shareable
from judge.features.classroom.student_hints import with_student_hints
from judge.features.submissions.grading import NotJudged
from judge.features.submissions.hand_ins import Coursework, StudentGrades
from judge.features.submissions.submitter import Outcome, Recorded
from judge.model.problem import Problem
from judge.model.progress import OnProgress
from judge.model.source import Solution
from judge.model.submission import Details, Submission
from judge.model.verdict import Verdict
from judge.model.wording import Wording, first_line, joined, message, wording_of


class Review(Struct, frozen=True):
    """One problem, for the teacher."""

    name: str
    problem: Problem
    mistakes: Mistakes
    same: list[list[Solution]]  # apart from names, comments and layout. The largest group first


class Remarks(Struct, frozen=True):
    """One problem, with only what its student may see."""

    problem: Problem
    outcome: Outcome
    details: Details | None = None  # of the failure to show
    explanation: ShownExplanation = ShownExplanation()

    @property
    def submission(self) -> Submission | None:
        return self.outcome.submission if isinstance(self.outcome, Recorded) else None

    @property
    def refusal(self) -> Wording:
        """Says why nothing was judged, unless that is our own error, which may quote a case."""
        outcome = self.outcome
        return outcome.reason if isinstance(outcome, NotJudged) and outcome.fault == "file" else ""


class ClassFeedback:
    def __init__(
        self,
        work: Coursework,
        grades: Sequence[StudentGrades],
        feedback: Feedback,
        on_progress: OnProgress,
    ) -> None:
        self._work, self._grades = work, grades
        self._feedback, self._on_progress = feedback, on_progress
        self.reviews = [self._review(name) for name in work.submitters]
        self.unexplained: dict[str, Wording] = {}  # programs, each with our error
        # These are by the names of the problem and of the program.
        self._small = {
            (review.name, one.solution.name): one.details
            for review in self.reviews
            for mistake in review.mistakes.groups
            for one in mistake.members
            if mistake.is_small and feedback.counterexamples
        }
        self._shared = {
            (name, one.name): shareable(copies)
            for name in work.submitters
            for copies in identical_groups(work.hand_ins.programs(name))
            for one in copies
        }
        self._explanations: dict[tuple[str, str], ShownExplanation] = {}

    def for_each_student(self) -> Iterator[tuple[StudentGrades, list[Remarks]]]:
        for done, one in enumerate(self._grades):

            def on_progress(doing: Wording, *_: object, done: int = done) -> None:
                label = self._grades[done].hand_in.student.label
                self._on_progress(joined("  ", [label, doing]), done, len(self._grades))

            on_progress("")
            yield one, [self._remarks(one, name, on_progress) for name in one.outcomes]

    def _review(self, name: str) -> Review:
        submitter, history = self._work.submitters[name], self._work.history
        failed = [
            Failed(one.hand_in.programs[name], history.details(outcome.submission))
            for one in self._grades
            if isinstance(outcome := one.outcomes[name], Recorded)
            and outcome.submission.verdict is not Verdict.AC
        ]

        def on_progress(doing: Wording, done: int = 0, total: int | None = None, /) -> None:
            self._on_progress(joined("  ", [name, doing]), done, total)

        # The students get these inputs too, so the search must not use what is hidden from them.
        judge = replace(self._feedback, counterexamples=True).visible_part(submitter.judge)
        mistakes = find_mistakes(judge, failed, on_progress)
        same = _same_programs(self._work.hand_ins.programs(name))
        return Review(name, submitter.problem, mistakes, same)

    def _remarks(self, student: StudentGrades, name: str, on_progress: OnProgress) -> Remarks:
        outcome, problem = student.outcomes[name], self._work.submitters[name].problem
        if isinstance(outcome, NotJudged) or outcome.submission.verdict in (Verdict.AC, Verdict.JE):
            return Remarks(problem, outcome)
        program, feedback = student.hand_in.programs[name], self._feedback
        graded = self._work.history.details(outcome.submission)
        small = self._small.get((name, program.name))
        shown = feedback.shown(small or graded, is_own_input=bool(small))
        explanation = (
            self._explained(name, self._shared[name, program.name], on_progress)
            if can_explain(feedback, problem, graded)
            else ShownExplanation()
        )
        # The page is a student's, even if it may show all that a teacher sees.
        details = with_student_hints(explanation.details or shown)
        return Remarks(problem, outcome, details, explanation)

    def _explained(self, name: str, program: Solution, on_progress: OnProgress) -> ShownExplanation:
        """Whatever goes wrong with one program, the others are still explained."""
        if (name, program.name) not in self._explanations:
            judge = self._work.submitters[name].judge.for_one_submission()
            try:
                unnamed = replace(program, name=program.entry)
                found = explain_for(self._feedback, judge, unnamed, on_progress)
            except CancelledError:
                raise
            except Exception as error:
                found = ShownExplanation()
                why = message("was not explained: {error}", error=first_line(wording_of(error)))
                self.unexplained[program.name] = why
            finally:
                judge.runner.cancel()
            self._explanations[name, program.name] = found
        return self._explanations[name, program.name]


def _same_programs(programs: Sequence[Solution]) -> list[list[Solution]]:
    groups = defaultdict(list)
    for one in programs:
        if one.text.strip():
            groups[normal_form(one)].append(one)
    return sorted((same for same in groups.values() if len(same) > 1), key=len, reverse=True)
