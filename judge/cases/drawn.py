"""Cases from `input:` for a problem that has only examples. A reference is optional."""

from functools import partial

from msgspec.structs import replace

from judge.cases.answer import Answerer, Invalid, TooSlow, dropped, failure_of
from judge.cases.covering import covering_cases
from judge.cases.find import structured_source
from judge.cases.generators import TooRare, planned_input
from judge.cases.validity import misfit
from judge.inputs.spec.plan import read_plan
from judge.judging.programs import Judge
from judge.model.data import data_size, digest, read_data
from judge.model.errors import BadInput, MissingToolchain
from judge.model.problem import Case, DroppedCase
from judge.model.progress import OnProgress
from judge.model.spec.plan import PlannedCase, Recipe
from judge.model.suite import Suite
from judge.model.wording import message

_SMALL_SHAPES = ("smallest", "small", "random")
_MOST_TIMEOUTS = 2  # a brute force would take a whole time limit on each of the large cases


def drawn_cases(judge: Judge, on_progress: OnProgress) -> Suite:
    """Draws cases, smallest first. Those that the reference is too slow for have no answer."""
    problem, plan = judge.problem, read_plan(None, judge.problem.input_format).cases
    left_out = _distrust(judge)
    answerer = Answerer(judge, None if left_out else problem.reference)
    nobody = Answerer(judge, None)
    timeouts: list[DroppedCase] = []

    def make(wanted: PlannedCase | Case) -> Case | DroppedCase | None:
        case = wanted if isinstance(wanted, Case) else _planned_case(judge, wanted)
        if not isinstance(case, Case):
            return case
        if misfit(problem, read_data(case.input)):
            return None
        is_hopeless = not case.small and len(timeouts) >= _MOST_TIMEOUTS
        outcome = (nobody if is_hopeless else answerer).answer(case)
        if isinstance(outcome, TooSlow):
            timeouts.append(dropped(case, outcome))
            outcome = nobody.answer(case)
        if isinstance(outcome, Invalid):
            return None
        return outcome if isinstance(outcome, Case) else dropped(case, outcome)

    wanted: list[PlannedCase | Case] = [*plan]
    if answerer.reference and (source := structured_source(judge)):
        on_progress(message("looking for inputs that take each branch"))
        wanted += covering_cases(judge, answerer.reference, source)
    cases = {digest(case.input): case for case in problem.cases}
    for done, made in enumerate(judge.runner.map(make, wanted), 1):
        on_progress(message("making cases from the description of the input"), done, len(wanted))
        if isinstance(made, Case):
            cases.setdefault(digest(made.input), made)
        elif made:
            left_out.append(made)
    drawn = [case for case in cases.values() if case.drawn]
    drawn.sort(key=lambda case: data_size(case.input))
    return Suite(tuple(drawn), (*left_out, *(one for one in timeouts if one.is_temporary)))


def _planned_case(judge: Judge, planned: PlannedCase) -> Case | DroppedCase | None:
    try:
        input = planned_input(judge, planned)
    except TooRare as error:
        return DroppedCase(f"drawn-{planned.name}", error.message)
    except BadInput:  # no input has this shape
        return None
    is_small = isinstance(planned.source, Recipe) and planned.source.shape in _SMALL_SHAPES
    return Case(f"drawn-{planned.name}", input, small=is_small, drawn=True)


def _distrust(judge: Judge) -> list[DroppedCase]:
    """Says why the reference gives no answers, if it fails an example."""
    if not (reference := judge.problem.reference):
        return []
    try:
        built = judge.build_own(reference)
    except MissingToolchain as error:
        raise MissingToolchain.saying(
            "the reference cannot run: {reason}", reason=error.message
        ) from None
    for failure in filter(
        None, judge.runner.map(partial(failure_of, built), judge.problem.samples)
    ):
        case, verdict = failure.result.case, failure.result.verdict
        reason = message(
            "it got {verdict} on {case}, so it gives no answers", verdict=verdict, case=case.name
        )
        return [replace(dropped(case, failure), name=reference.name, reason=reason, is_fault=True)]
    return []
