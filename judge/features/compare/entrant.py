"""A solution in a comparison, with all that is known of it so far."""

import copy
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from judge.analysis.counts.meters import meter_of
from judge.analysis.counts.work import Meter
from judge.cases.answer import Answerer
from judge.cases.many_tests import MANY_TESTS
from judge.cases.worst import Worst
from judge.features.compare.comparison import COSTED, LIMITS, Input
from judge.judging.grade import OnResult, grade
from judge.judging.judge import judge_case
from judge.judging.margin import judge_with_margin
from judge.judging.programs import BuiltSolution
from judge.judging.stopping import AT_TIMEOUT, NEVER
from judge.model.problem import Case
from judge.model.result import Judgement, Result
from judge.model.verdict import Verdict
from judge.runner.pool import Finished


class Entrant:
    """Only one thread at a time may use it."""

    def __init__(self, built: BuiltSolution, label: str) -> None:
        self.built, self.label = built, label
        self.judgement = Judgement(built.solution, ())
        self.worsts: list[Worst] = []  # what the search found
        self.own_input: Input | None = None  # made from the first of them
        self.results: dict[str, Result] = {}  # on the inputs that are timed, by name
        self.output = b""  # on a chosen input that has no answer

    @cached_property
    def meter(self) -> Meter:
        return meter_of(self.built)

    @property
    def is_accepted(self) -> bool:
        return self.judgement.verdict is Verdict.AC

    @property
    def is_costed(self) -> bool:
        return self.judgement.verdict in COSTED

    @property
    def unfinished(self) -> Result | None:
        return next(filter(_ranks_last, self.results.values()), None)

    @property
    def ranked_results(self) -> list[Result]:
        """Those of the suite that may decide a rank. The site has no input with so many tests."""
        return [one for one in self.judgement.results if one.case.name != MANY_TESTS]

    @property
    def over_limit(self) -> Case | None:
        """The first case on which it passed a limit. It is still accepted if that is doubtful."""
        return next((one.case for one in self.ranked_results if one.verdict in LIMITS), None)

    def judge_suite(self, on_result: OnResult) -> None:
        """Stops at a TLE, which costs a whole time limit, unless another failure is expected."""
        built = self.built
        required = built.solution.expectation.required
        stop = AT_TIMEOUT if Verdict.TLE in required or not required else NEVER
        self.judgement = grade(built, built.judge.suite.cases, stop, on_result=on_result)

    def run_chosen(self, input: Input) -> None:
        def keep(finished: Finished) -> None:
            self.output = finished.stdout.read() if finished.run.succeeded else b""
            finished.stdout.seek(0)

        self.built.on_run = None if input.case.is_checked else keep
        known = self._known(input.case) if input.case.is_checked else None
        self.results[input.name] = known or judge_case(self.built, input.case)
        self.built.on_run = None

    def run_all(self, inputs: Sequence[Input], answerer: Answerer) -> None:
        """Stops at an input that it cannot finish, and so tries its own worst input last."""
        known = {one.name: result for one in inputs if (result := self._known(one.case))}
        self.results |= known
        for input in sorted(inputs, key=lambda one: one.kind == "worst" and one is self.own_input):
            if input.name not in known and not self.unfinished:
                result = self._confirmed(input, answerer)
                if result.verdict is not Verdict.JE:  # a checker may fail on an input of ours
                    self.results[input.name] = result

    def run_briefly(self, input: Input, most_s: float) -> None:
        """Keeps the result only if the run ends in time."""
        hurried = copy.copy(self.built)
        hurried.limits = replace(hurried.limits, cpu_s=min(most_s, hurried.limits.cpu_s))
        if (result := judge_case(hurried, input.case)).verdict is Verdict.AC:
            self.results[input.name] = result

    def count(self, results: Iterable[Result]) -> None:
        """Adds results to its verdict. Grading uses `Runner.map`, so no worker may call this."""
        judged = {one.case.name: one for one in (*self.judgement.results, *results)}
        if len(judged) > len(self.judgement.results):
            cases = [one.case for one in judged.values()]
            self.judgement = grade(self.built, cases, known=judged.values())

    def _known(self, case: Case) -> Result | None:
        same = (one for one in self.judgement.results if one.case.input == case.input)
        return next((one for one in same if one.case.name == case.name), None)

    def _confirmed(self, input: Input, answerer: Answerer) -> Result:
        """A failure does not count if the answer is in doubt, as when it overflows the result."""
        case = input.case
        result = (judge_with_margin if input.is_made else judge_case)(self.built, case)
        is_wrong = result.verdict in (Verdict.WA, Verdict.RE)
        if is_wrong and case.is_checked and answerer.confirm(case, self.built.solution):
            return replace(result, case=replace(case, doubtful=True))
        return result


def has_ended(result: Result) -> bool:
    return result.verdict in (Verdict.AC, Verdict.WA) and bool(result.run and result.run.succeeded)


def _ranks_last(result: Result) -> bool:
    """A crash on an input that may be invalid is more likely the input's fault than a slow run."""
    is_crash = result.verdict in (Verdict.RE, Verdict.OLE)
    return result.verdict in LIMITS or (is_crash and result.counts)
