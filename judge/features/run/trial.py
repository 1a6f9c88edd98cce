"""`run`: judges solutions on some or all cases, and records nothing."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.examples import with_named_examples, with_samples
from judge.cases.suite import answered_by, require_archive
from judge.features.prepare.problem import prepare, prepare_limits
from judge.features.run.early import EarlyResults
from judge.features.session import Session
from judge.judging.explain import no_cases
from judge.judging.grade import grade
from judge.judging.programs import BuiltSolution, Judge
from judge.judging.stopping import AT_FAILURE, NEVER, Stop, when_too_slow
from judge.model.errors import BadInput, suggestion
from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import message

if TYPE_CHECKING:
    from judge.cases.shrinking import Finding


class RunChoices(Struct, frozen=True):
    problem: str
    files: tuple[str, ...]
    cases: tuple[str, ...] = ()  # names or globs; none: all
    samples_only: bool = False
    shrink: bool = False
    fail_fast: bool = False
    against: str | None = None  # a solution that gives an archive's answers


class Trial:
    """Solutions that are built and ready to be judged on the chosen cases."""

    def __init__(
        self, session: Session, choices: RunChoices, loaded: Problem | None = None
    ) -> None:
        problem = loaded or session.workspace.load(choices.problem)
        solutions = [session.workspace.find_solution(problem, file) for file in choices.files]
        if choices.against:
            trusted = session.workspace.find_solution(problem, choices.against)
            require_archive(problem)
            problem = answered_by(problem, trusted)
        if choices.shrink:
            from judge.features.stress import require_shrinkable

            require_shrinkable(problem)
        self._session, self._choices = session, choices
        self._early = EarlyResults(session, solutions)
        if choices.samples_only:
            self._judge = with_samples(prepare_limits(session, problem), session.on_progress)
        else:
            self._judge = prepare(self._early.session, problem, self._early.judging)
        self.problem = self._judge.problem
        self.suite = _chosen(self._judge, choices)
        session.on_progress(message("building"))
        self._built = list(self._judge.runner.map(self._judge.build, solutions))

    def judgements(self, earlier: Sequence[Judgement] = ()) -> Iterator[Judgement]:
        """Tries first a case that failed `earlier`, and tries no other if it fails again."""
        cases = self.suite.cases
        stop = AT_FAILURE if self._choices.fail_fast else when_too_slow(self.suite)
        for index, built in enumerate(self._built):
            repeated = self._repeated_failure(built, earlier[index]) if earlier else None
            judgement = repeated or grade(
                built,
                cases,
                stop,
                on_result=self._session.counting(len(cases)),
                known=self._early.results(index, cases),
            )
            if judgement.verdict is Verdict.RE:
                from judge.judging.sanitize import with_crash_line

                self._session.on_progress(message("looking for the line of the crash"))
                judgement = with_crash_line(self._judge, judgement)
            yield judgement

    def smaller_failure(self, judgement: Judgement) -> "Finding | None":
        """Searches thoroughly with --shrink, or else quickly and only with a testlib validator."""
        failure, on_progress = judgement.first_failure, self._session.on_progress
        if not failure or failure.verdict in (Verdict.CE, Verdict.JE):
            return None
        if self._choices.shrink:
            from judge.features.stress import shrink_case

            return shrink_case(self._judge, judgement.solution, failure.case, on_progress)
        if not self.problem.validators or self._choices.samples_only or self._choices.cases:
            return None
        from judge.cases.find import validator_inputs
        from judge.features.stress import shrink_quickly

        inputs = validator_inputs(self._judge)
        if not inputs:
            return None
        return shrink_quickly(self._judge, inputs, judgement.solution, failure, on_progress)

    def _repeated_failure(self, built: BuiltSolution, earlier: Judgement) -> Judgement | None:
        failed = earlier.first_failure
        again = [case for case in self.suite.cases if failed and case.name == failed.case.name]
        judgement = grade(built, again) if again else None
        return judgement if judgement and judgement.first_failure else None


def judge_solution(session: Session, problem: Problem, file: str, stop: Stop = NEVER) -> Judgement:
    solution = session.workspace.find_solution(problem, file)
    judge = prepare(session, problem)
    return grade(judge.build(solution), judge.suite.cases, stop)


def _chosen(judge: Judge, choices: RunChoices) -> Suite:
    """Never returns an empty suite, since judging nothing must not look like passing."""
    problem, patterns = judge.problem, choices.cases
    suite = with_named_examples(judge, patterns)
    if not (suite.cases or choices.samples_only):
        raise no_cases(problem)
    if not (patterns or choices.samples_only):
        return suite
    cases = suite.samples if choices.samples_only else suite.cases
    if not cases:
        raise BadInput.saying(
            "{slug} has no samples: no case's name starts with 'sample'", slug=problem.slug
        )
    names = [case.name for case in cases]
    chosen = set() if patterns else set(names)
    for pattern in patterns:
        matches = (
            [pattern]
            if pattern in names
            else [name for name in names if fnmatchcase(name, pattern)]
        )
        if not matches:
            raise BadInput.saying(
                "{slug} has no case '{pattern}'. {suggestion}",
                slug=problem.slug,
                pattern=pattern,
                suggestion=suggestion(pattern, names),
            )
        chosen.update(matches)
    kept = tuple(case for case in cases if case.name in chosen)
    return replace(suite, cases=kept, advice=message("Leave out --samples or --case for more."))
