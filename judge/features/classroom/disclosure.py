"""What a student may see of a judging.

A program that has read a hidden case can put it in its output, its standard error or its exit
status, and those reach messages and hints. So of a hidden case only our own fixed words are kept.
"""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from judge.features.classroom.student_hints import student_hint
from judge.features.service.runs import OwnRun, run_on_input
from judge.inputs.calls.known import plain_calls
from judge.judging.programs import Judge
from judge.model.source import Solution
from judge.model.submission import CaseRecord, Details, Evidence
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Message


class WhyLevel(IntEnum):
    """How much "Why?" tells. class.db stores the numbers."""

    NOTHING = 0
    LINES = 1  # with the input and the sentences
    FIX = 2


class Feedback(Struct, frozen=True):
    hints: bool = False
    counterexamples: bool = False  # and with them, the reference's answer to any input
    sees_all: bool = False  # a teacher
    why: WhyLevel = WhyLevel.NOTHING

    def shown(self, details: Details, *, is_own_input: bool = False) -> Details:
        """With `is_own_input`, the cases are not the problem's, so none of them is hidden."""
        if self.sees_all:
            return details
        public = {case.name for case in details.cases} if is_own_input else set(details.samples)
        cases = tuple(
            self._case(case, case.name if case.name in public else f"#{number}", public)
            for number, case in enumerate(details.cases, 1)
        )
        groups = tuple(
            replace(one, name=f"#{number}") if one.is_case and one.name not in public else one
            for number, one in enumerate(details.groups, 1)
        )
        details = replace(details, groups=groups)
        failure = details.shown_failure
        if not failure:
            return replace(details, cases=cases, error_output="", evidence=None)
        name = cases[details.cases.index(failure)].name
        if _is_open(failure, public) and details.evidence:
            return replace(details, cases=cases, evidence=replace(details.evidence, case=name))
        return replace(details, cases=cases, error_output="", evidence=Evidence(name))

    def visible_part(self, judge: Judge) -> Judge:
        """Leaves a student only the samples. A generator goes too, as it may print hidden cases."""
        if self.sees_all:
            return judge
        reference = judge.problem.reference if self.counterexamples else None
        calls = judge.problem.calls and replace(judge.problem.calls, keeps_secrets=True)
        judge = judge.changed(reference=reference, generator=None, generators=(), calls=calls)
        return judge.with_suite(Suite(judge.suite.samples))

    def own_run(self, judge: Judge, solution: Solution, input: bytes) -> OwnRun:
        # With the whole suite, a guessed input would be found among the hidden cases.
        judge = self.visible_part(judge)
        if judge.problem.has_only_doctests and not self.sees_all:
            # Any other statement could read the reference's source, in the reference's process.
            calls = plain_calls(judge.problem.calls, input)
            judge, input = (judge, calls) if calls else (judge.changed(reference=None), input)
        run = run_on_input(judge, solution, input)
        return replace(run, details=run.details and self.shown(run.details, is_own_input=True))

    def _case(self, case: CaseRecord, name: str, public: set[str]) -> CaseRecord:
        hint = student_hint(case.hint) if self.hints else None
        if _is_open(case, public):
            return replace(case, name=name, hint=hint)
        is_fixed = isinstance(hint, Message) and not hint.arguments
        hidden = CaseRecord(name, case.verdict, 0.0, 0.0, 0, "", hint if is_fixed else None)
        return replace(hidden, checked=case.checked, counted=case.counted)


def _is_open(case: CaseRecord, public: set[str]) -> bool:
    """A CE is open, since a compiler sees no case. A JE is not, since it may quote the checker."""
    return case.verdict is Verdict.CE or (case.name in public and case.verdict is not Verdict.JE)
