"""Explains a failed submission with only what the viewer may see."""

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.mutants.code import code_of
from judge.features.classroom.disclosure import Feedback, WhyLevel
from judge.features.classroom.student_hints import student_hint
from judge.features.service.counterexample import can_search
from judge.features.service.runs import tried
from judge.features.trace.trace import Tracing, trace_case
from judge.features.why.fixing import Fix
from judge.features.why.lines import line_text
from judge.features.why.why import Explanation, explain
from judge.judging.grade import grade
from judge.judging.programs import Judge
from judge.judging.python_source import is_python
from judge.judging.stopping import AT_FAILURE
from judge.model.errors import JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.submission import Details
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message

_UNEXPLAINED = (Verdict.AC, Verdict.CE, Verdict.JE)


class ShownLine(Struct, frozen=True):
    number: int
    text: str
    why: Wording


class ShownExplanation(Struct, frozen=True):
    details: Details | None = None  # None: no input that the viewer may see fails
    case: Case | None = None
    sentences: tuple[Wording, ...] = ()
    lines: tuple[ShownLine, ...] = ()
    fix: Fix | None = None
    lacks_fix: bool = False  # the viewer may see one, and the search for it found none
    can_trace: bool = False


def can_explain(feedback: Feedback, problem: Problem, details: Details) -> bool:
    failure = details.first_failure
    if not (feedback.why and failure) or failure.verdict in _UNEXPLAINED:
        return False
    if feedback.sees_all or failure.name in details.samples:
        return True
    return feedback.counterexamples and can_search(problem)


def explain_for(
    feedback: Feedback, judge: Judge, solution: Solution, on_progress: OnProgress
) -> ShownExplanation:
    visible = feedback.visible_part(judge)
    explanation = explain(visible, solution, on_progress)
    failure = explanation.failure
    if not failure:
        return ShownExplanation()
    _require_verdict(failure)
    if all(case.input != failure.case.input for case in visible.suite.cases):
        if not feedback.counterexamples:
            return ShownExplanation()
        failure = replace(failure, case=replace(failure.case, drawn=True))

    fix, partly_fixed = explanation.repair.fix, tuple[int, ...]()
    if fix and not feedback.sees_all:
        on_progress(message("checking a fix"))
        if not _passes_every_case(judge, solution, fix):
            partly_fixed, fix = fix.lines, None
    details = tried(judge.problem, Judgement(solution, (failure,))).details
    may_see_fix = feedback.why is WhyLevel.FIX
    return ShownExplanation(
        feedback.shown(details, is_own_input=True),
        failure.case,
        tuple(filter(None, [explanation.condition, explanation.cause])),
        _lines(explanation, partly_fixed),
        fix if may_see_fix else None,
        lacks_fix=may_see_fix and not fix and bool(explanation.repair.tried),
        can_trace=is_python(solution) and not judge.problem.interactive,
    )


def trace_for(feedback: Feedback, judge: Judge, solution: Solution, case: Case) -> Tracing:
    """`case` must be one that `explain_for` has shown to the viewer."""
    tracing = trace_case(judge, solution, replace(case, path=None))
    [traced] = tracing.solutions
    if traced.result:
        _require_verdict(traced.result)
        hint = traced.result.hint if feedback.sees_all else student_hint(traced.result.hint)
        traced = replace(
            traced, result=replace(traced.result, hint=hint if feedback.hints else None)
        )
    return replace(tracing, solutions=(traced,))


def _require_verdict(result: Result) -> None:
    """A JE may quote the checker. As an error, its text is shown only to a teacher."""
    if result.verdict is Verdict.JE:
        raise JudgeFailure(result.message)


def _passes_every_case(judge: Judge, solution: Solution, fix: Fix) -> bool:
    """The fix was found without the hidden cases. They can only reject it, and never shape it."""
    code = code_of(solution)
    assert code
    fixed = judge.build(code.solution_with(fix.source))
    return grade(fixed, judge.suite.cases, AT_FAILURE).verdict is Verdict.AC


def _lines(explanation: Explanation, partly_fixed: tuple[int, ...]) -> tuple[ShownLine, ...]:
    partly = message("A change here mends this failure, but does not pass every case.")
    return tuple(
        ShownLine(
            one.line,
            line_text(explanation.solution, one.file, one.line)[:200],
            partly if one.line in partly_fixed else one.why,
        )
        for one in explanation.lines
    )
