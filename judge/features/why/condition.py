"""Says what the failing inputs share, if an attempt to refute it finds no exception."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from judge.analysis.conditions.claims import Claim, Sample, best_claim, shared_facts
from judge.analysis.conditions.facts import Fact, facts_of, numbers_in
from judge.analysis.conditions.words import sentence
from judge.analysis.constants import constants_of
from judge.cases import work
from judge.cases.oracle import Oracle, is_failure
from judge.cases.screen import Screen
from judge.cases.source import StructuredSource
from judge.cases.validity import allowed
from judge.features.why.evidence import Evidence
from judge.inputs.clues import Parent
from judge.inputs.generate.trials import thinned
from judge.inputs.named import Part
from judge.judging.judge import judge_case
from judge.model.check import Checker
from judge.model.data import data_size, read_data
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.suite import smallest_first
from judge.model.verdict import Verdict
from judge.model.wording import Wording

_WORK_S = 1.5  # by the estimates of `cases/work.py`
_STARTS = 25  # of the programs, on top. In Java and JavaScript, each run of a batch costs more too
_ROUNDS = 3
_SWEEP, _EDITS, _PARENTS = 400, 300, 20  # inputs in each round
_BATCH = 125
_MOST_HEAVY = 10  # in a batch. Larger inputs would be heavy too
_MOST_EXAMINED = 8  # in each round
_SHORT_BYTES, _LONG_BYTES, _READ_BYTES = 1000, 30_000, 1_000_000
_MOST_LONG = 4
_STORED_S, _MOST_STORED = 1, 40  # of the problem's own cases


def condition_of(
    oracle: Oracle,
    source: StructuredSource | None,
    failure: Result,
    evidence: Evidence,
    known: Sequence[Result],
) -> Wording:
    """Returns "" if nothing is sure. Runs that pass a limit are too costly to try by hundreds.

    `known` has the results on the problem's own cases.
    """
    if not (source and oracle.reference and failure.verdict in (Verdict.WA, Verdict.RE)):
        return ""
    if not (oracle.screen and oracle.screen.is_quick):
        return ""
    if any(data_size(case.input) > _LONG_BYTES for case in evidence.failing):
        return ""
    claim = _Study(oracle, oracle.screen, source).claim(evidence, known)
    return sentence(claim) if claim else ""


class _Study:
    def __init__(self, oracle: Oracle, screen: Screen, source: StructuredSource) -> None:
        self._oracle, self._screen, self._source = oracle, screen, source
        self._constants = constants_of(one.solution for one in oracle.programs)
        own = constants_of([oracle.solution])
        self._notable = {*own.numbers, *own.texts}
        self._samples: dict[bytes, Sample] = {}
        self._seen: set[bytes] = set()
        self._confirmed: set[bytes] = set()  # the failures that the ordinary judge has seen
        self._left_s = _WORK_S + _STARTS * screen.start_s
        self._is_slow = False

    def claim(self, evidence: Evidence, known: Sequence[Result]) -> Claim | None:
        """A claim has only facts that were found in one round and withstood the next."""
        if not self._add_failures(evidence.failing):
            return None
        facts: Collection[Fact] = ()
        for round in range(_ROUNDS):
            seed = f"condition {round}"
            self._label(self._fresh(seed), is_edit=False)
            self._label(self._edits(seed), is_edit=True)
            if self._left_s < 0 or not (shared := self._shared_facts()):
                return None
            kept = [fact for fact in shared if fact in facts]
            if claim := best_claim(kept, self._failing, self._passing):
                return self._checked(claim, self._other_results(known))
            facts = shared
        return None

    @property
    def _failing(self) -> list[Sample]:
        return [one for one in self._samples.values() if one.fails]

    @property
    def _passing(self) -> list[Sample]:
        return [one for one in self._samples.values() if not one.fails]

    def _add_failures(self, cases: Sequence[Case]) -> bool:
        """They count as edits, since many of them are. Returns whether all could be read."""
        inputs = [read_data(case.input) for case in cases]
        for input, case, parts in zip(inputs, cases, self._source.parts(inputs), strict=True):
            if parts is None:
                return False
            self._samples[input] = self._sample(input, parts, read_data(case.answer), True, True)
        self._confirmed.update(inputs)
        return True

    def _fresh(self, seed: str) -> Iterator[bytes]:
        for round in self._source.sweep(seed, _SWEEP, self._constants):
            if len(input := round.make() or b"") > _SHORT_BYTES:
                return
            if input:
                yield input

    def _edits(self, seed: str) -> list[bytes]:
        """An edit of a failure is the likeliest input to lose a fact and still fail."""
        short = (one.input for one in self._failing if len(one.input) <= _SHORT_BYTES)
        parents = [*map(Parent, thinned(sorted(short, key=len), _PARENTS))]
        return self._source.edits(parents, _EDITS // max(len(parents), 2), seed, self._constants)

    def _label(self, inputs: Iterable[bytes], *, is_edit: bool) -> None:
        new = (one for one in inputs if one not in self._seen)
        while self._left_s >= 0 and (batch := list(dict.fromkeys(islice(new, _BATCH)))):
            self._seen.update(batch)
            verdicts = zip(batch, allowed(self._oracle.judge, batch), strict=True)
            batch = [input for input, is_allowed in verdicts if is_allowed]
            screened, named = self._screen.screen(batch), self._source.parts(batch)
            for input, how, parts in zip(batch, screened, named, strict=True):
                self._left_s -= work.MAKING_S + how.work_s
                if parts is None or how.outcome not in ("passed", "suspect"):
                    continue
                if (reference := how.observations[-1]).ending == "returned":
                    fails = how.outcome == "suspect" or input in self._confirmed
                    sample = self._sample(input, parts, reference.output, fails, is_edit)
                    self._samples[input] = sample
            heavy = sum(how.outcome == "heavy" for how in screened)
            self._is_slow |= heavy > 0
            if heavy > _MOST_HEAVY:
                return

    def _sample(
        self, input: bytes, parts: Sequence[Part], answer: bytes, fails: bool, is_edit: bool
    ) -> Sample:
        if isinstance(self._oracle.judge.problem.check, Checker):
            answer = b""  # it is only one of the right answers
        facts = dict.fromkeys(facts_of(parts, answer, self._notable))
        values = (value for part in parts for value in part.values)
        size = sum(len(value) if isinstance(value, str) else 1 for value in values)
        return Sample(input, facts, numbers_in(parts), size, fails, is_edit)

    def _shared_facts(self) -> list[Fact]:
        """A batch is no verdict, so the judge looks at exceptions. Any that are left stand."""
        for _ in range(_MOST_EXAMINED):
            failing = self._failing
            sure = [one for one in failing if one.input in self._confirmed]
            facts = shared_facts(sure, self._passing)
            exception = min(failing, key=lambda one: (sum(map(one.has, facts)), len(one.input)))
            if all(map(exception.has, facts)):
                break
            self._examine(exception)
        return shared_facts(self._failing, self._passing)

    def _examine(self, sample: Sample) -> None:
        self._left_s -= work.judging_s(self._oracle.programs, sample.input, 0)
        result = self._oracle.examine(sample.input)
        if not isinstance(result, Result):
            del self._samples[sample.input]
        elif result.verdict is Verdict.AC:
            self._samples[sample.input] = replace(sample, fails=False)
        else:
            self._confirmed.add(sample.input)

    def _checked(self, claim: Claim, results: Iterable[Result]) -> Claim | None:
        for result in results:
            input = read_data(result.case.input)
            [parts] = self._source.parts([input])
            if parts is None:
                continue
            fails = is_failure(result)
            sample = self._sample(input, parts, read_data(result.case.answer), fails, False)
            holds = all(map(sample.has, claim.facts))
            if fails and not holds:
                return None
            if holds and not fails:
                claim = replace(claim, is_exact=False)
        return claim

    def _other_results(self, known: Sequence[Result]) -> Iterator[Result]:
        """A second fault may show only on a setter's tricky case, or only on a long input."""
        for result in (one for one in known if one.counts):
            if data_size(result.case.input) <= (_READ_BYTES if is_failure(result) else _LONG_BYTES):
                yield result
        if self._is_slow:
            return
        stored = (judge_case(self._oracle.built, case) for case in self._stored_cases(known))
        long = map(self._oracle.examine, islice(self._long_inputs(), _MOST_LONG))
        for outcome in chain(stored, long):
            if not isinstance(outcome, Result) or outcome.verdict in (Verdict.TLE, Verdict.JE):
                return
            yield outcome

    def _stored_cases(self, known: Sequence[Result]) -> list[Case]:
        """Returns the shortest of those that have not been judged."""
        judged, built = {one.case.name for one in known}, self._oracle.built
        cases = smallest_first(built.judge.suite.counted)
        left = (one for one in cases if one.name not in judged)
        most = min(_MOST_STORED, int(_STORED_S / work.run_s(built)))
        return [one for one in left if data_size(one.input) <= _LONG_BYTES][:most]

    def _long_inputs(self) -> Iterator[bytes]:
        """Yields one of each size."""
        rounds = self._source.sweep("condition", _SWEEP, self._constants)
        for round in {round.size: round for round in rounds}.values():
            if len(input := round.make() or b"") > _LONG_BYTES:
                return
            if len(input) > _SHORT_BYTES:
                yield input
