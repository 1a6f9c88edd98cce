"""What judging found: for one case, and for a solution on many."""

from typing import Literal

from msgspec import Struct

from judge.model.limits import Limits
from judge.model.problem import Case
from judge.model.run import Run
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording


class Excerpt(Struct, frozen=True):
    """A few clipped lines around one place in a text."""

    line: int
    text: str | None  # None where the text ended before this line
    column: int = 0  # in characters of `text`
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    continues: bool = False


class Utterance(Struct, frozen=True):
    speaker: Literal["solution", "interactor"]
    text: str


class Result(Struct, frozen=True):
    case: Case
    verdict: Verdict
    run: Run | None = None  # None where the solution never started
    message: Wording = ""
    hint: Wording | None = None
    detail: str = ""  # a traceback, a compiler's message, debug output
    expected: Excerpt | None = None
    actual: Excerpt | None = None
    transcript: tuple[Utterance, ...] = ()  # its tail
    feedback: dict[str, str] = {}  # the small files a checker left, such as score.txt
    call: str = ""  # of a function-style file that failed, with this case's arguments
    tool_failed: bool = False  # a JE that is the checker's own fault, and not the machine's
    share: float = 0.0  # of the case's points, which a partly right output earns with its WA

    @property
    def counts(self) -> bool:
        """A pass counts unless the case is advisory. On a doubtful case, only CE and JE count."""
        if self.verdict is Verdict.AC:
            return not self.case.is_advisory
        return self.verdict in (Verdict.CE, Verdict.JE) or not self.case.doubtful


class GroupGrade(Struct, frozen=True):
    name: str
    points: float
    max_points: float | None
    verdict: Verdict  # of a group that was not judged: the failure that ruled it out
    is_case: bool = False  # it is one case, and has that case's name


class Judgement(Struct, frozen=True):
    """A solution's results, in case order."""

    solution: Solution
    results: tuple[Result, ...]
    shortfall: str = ""  # how it misses its expectation in a way that its verdicts do not show
    points: float | None = None  # None: it was not scored, or the judge failed
    max_points: float | None = None
    groups: tuple[GroupGrade, ...] = ()  # the scored ones that hold cases
    passed_as_whole: bool = False  # by the groups' rules, which may forgive failed cases
    limits: Limits | None = None  # those that applied
    allowed_for: str = ""  # the language whose allowance changed them
    ignored: frozenset[str] = frozenset()  # cases on which a wrong solution may fail freely

    @property
    def first_failure(self) -> Result | None:
        return next((result for result in self._counted if result.verdict is not Verdict.AC), None)

    @property
    def doubtful_failure(self) -> Result | None:
        """The first failure that does not count, since its input may be invalid."""
        failures = (result for result in self.results if result.verdict is not Verdict.AC)
        return next((result for result in failures if not result.counts), None)

    @property
    def _counted(self) -> list[Result]:
        always = Verdict.CE, Verdict.JE
        return [
            one
            for one in self.results
            if one.counts and (one.case.name not in self.ignored or one.verdict in always)
        ]

    @property
    def verdict(self) -> Verdict:
        return self.first_failure.verdict if self.first_failure else Verdict.AC

    @property
    def as_expected(self) -> bool:
        verdicts = [result.verdict for result in self._counted]
        return self.solution.expectation.met_by(verdicts) and not self.shortfall

    @property
    def passed(self) -> int:
        return sum(result.verdict is Verdict.AC and result.counts for result in self.results)

    @property
    def judge_failed(self) -> bool:
        return any(result.verdict is Verdict.JE for result in self.results)

    @property
    def cpu_s(self) -> float:
        """The CPU time of its slowest case, in seconds."""
        return max((run.cpu_s for run in self._runs), default=0.0)

    @property
    def memory_bytes(self) -> int:
        return max((run.memory_bytes for run in self._runs), default=0)

    @property
    def _runs(self) -> list[Run]:
        return [one.run for one in self.results if one.run and not one.case.doubtful]
