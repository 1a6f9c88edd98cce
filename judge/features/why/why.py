"""Explains one solution's failure."""

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.meters import meter_of
from judge.cases.find import structured_source
from judge.cases.oracle import Oracle
from judge.features.prepare.problem import prepare
from judge.features.session import Session
from judge.features.why.causes.slow import cause_of_limit
from judge.features.why.causes.wrong import cause_of_failure
from judge.features.why.condition import condition_of
from judge.features.why.evidence import gather
from judge.features.why.failure import smallest_failure
from judge.features.why.fixing import Repair, find_fix
from judge.features.why.lines import Suspect, ranked, suspicion_of
from judge.judging.programs import Judge
from judge.model.problem import Problem
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message


class Explanation(Struct, frozen=True):
    problem: Problem
    solution: Solution
    failure: Result | None = None
    runs: int = 0  # of the search, if the problem's cases showed no failure
    condition: Wording = ""  # what the failing inputs share
    cause: Wording = ""  # a known kind of mistake, which a run has shown
    lines: tuple[Suspect, ...] = ()  # the likeliest first
    repair: Repair = Repair()

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.AC


def why(session: Session, name: str, file: str) -> Explanation:
    problem, [solution] = session.workspace.load_with_solutions(name, [file])
    return explain(prepare(session, problem), solution, session.on_progress)


def explain(judge: Judge, solution: Solution, on_progress: OnProgress) -> Explanation:
    oracle, source = Oracle(judge, solution, judge.problem.reference), structured_source(judge)
    tried = smallest_failure(oracle, source, on_progress)
    failure = tried.failure
    known = Explanation(judge.problem, solution, failure, tried.runs)
    if not failure or failure.verdict in (Verdict.CE, Verdict.JE):
        return known
    if cause := cause_of_limit(oracle.built, failure, on_progress):
        return replace(known, cause=cause.sentence, lines=cause.lines)
    on_progress(message("comparing failing and passing runs"))
    evidence = gather(oracle, source, failure, tried.results)
    known = replace(known, condition=condition_of(oracle, source, failure, evidence))
    suspicion = suspicion_of(meter_of(oracle.built), evidence)
    repair = find_fix(oracle, evidence, suspicion, on_progress)
    cause = cause_of_failure(oracle.built, failure, evidence)
    lines = cause.before(ranked(suspicion, repair))
    return replace(known, cause=cause.sentence, lines=lines, repair=repair)
