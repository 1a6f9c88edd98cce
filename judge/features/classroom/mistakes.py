"""Groups a class's failing programs by a small input that shows each failure."""

import re
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import CancelledError
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.class_search import ClassSearch, SharedFailure, identical_groups
from judge.cases.find import can_make_inputs
from judge.judging.programs import Judge
from judge.model.progress import OnProgress
from judge.model.result import Judgement
from judge.model.source import Solution
from judge.model.submission import Details
from judge.model.verdict import Verdict
from judge.model.wording import Wording, first_line, message, wording_of
from judge.storage.history.details import details_of

_SEED = 0  # so that the same hand-ins give the same groups
# The file and line at the start of a compiler's message, or of ours about a rule.
_PLACE = re.compile(r"^.*?(?:[:(]|\bline )\d+[\d:,)]* ")


class Failed(Struct, frozen=True):
    solution: Solution  # whose name no other has
    details: Details

    @property
    def verdict(self) -> Verdict:
        failure = self.details.first_failure
        return failure.verdict if failure else Verdict.AC


class Mistake(Struct, frozen=True):
    """Programs that get one verdict on one input, though not always for one reason."""

    members: list[Failed]  # each with its own failure on that input
    is_small: bool  # False: no small input was found, so they share a failed case or an error

    @property
    def example(self) -> Failed:
        return min(self.members, key=lambda one: len(one.solution.text))

    @property
    def case(self) -> str:
        """Is empty for a small input, and where no case is to blame."""
        return "" if self.is_small else failed_case(self.example.details)


class Mistakes(Struct, frozen=True):
    groups: list[Mistake]  # the commonest first
    unsearched: Wording = ""  # why no small inputs were looked for


def find_mistakes(judge: Judge, failed: Sequence[Failed], on_progress: OnProgress) -> Mistakes:
    """Each of `failed` has the details of its grading, and ends up in exactly one group."""
    running = [one.solution for one in failed if one.verdict not in (Verdict.CE, Verdict.JE)]
    solutions = {one.solution.name: one.solution for one in failed}
    shared, unsearched = _search(judge, running, on_progress) if running else ([], "")
    # A small input stands in the key as its number.
    by_failure: dict[tuple[int | str, Verdict], list[Failed]] = defaultdict(list)
    for number, input in enumerate(shared):
        for name, failure in input.failures.items():
            drawn = replace(failure, case=replace(failure.case, drawn=True))
            judgement = Judgement(solution := solutions.pop(name), (drawn,))
            details = details_of(judge.problem, judgement)
            by_failure[number, failure.verdict].append(Failed(solution, details))
    for one in failed:
        if one.solution.name in solutions:
            by_failure[_case_or_error(one.details), one.verdict].append(one)
    groups = [Mistake(some, isinstance(where, int)) for (where, _), some in by_failure.items()]
    return Mistakes(sorted(groups, key=lambda one: -len(one.members)), unsearched)


def failed_case(details: Details) -> str:
    failure = details.first_failure
    return failure.name if failure and failure.verdict is not Verdict.CE else ""


def _case_or_error(details: Details) -> str:
    failure = details.first_failure
    if failure and failure.verdict is Verdict.CE:
        return _PLACE.sub("", str(failure.message))
    return failed_case(details)


def shareable(copies: Sequence[Solution]) -> Solution:
    """Returns one program to run for all its copies.

    A traceback must not name a classmate. So it gets a path without the student's name, and
    another name for the file if the copies have several.
    """
    first, entry = copies[0], copies[0].entry
    if any(one.entry != entry for one in copies):
        entry = "solution" + Path(entry).suffix
    files = {entry if name == first.entry else name: text for name, text in first.files.items()}
    return replace(first, files=files, entry=entry, path=Path(entry))


def _search(
    judge: Judge, solutions: Sequence[Solution], on_progress: OnProgress
) -> tuple[list[SharedFailure], Wording]:
    if not (judge.problem.reference or judge.problem.interactive):
        return [], message("the problem has no reference")
    if not can_make_inputs(judge.problem):
        return [], message("the problem has no way to make inputs")
    unnamed = [
        replace(shareable(copies), name=one.name)
        for copies in identical_groups(solutions)
        for one in copies
    ]
    scoped = judge.for_one_submission()
    try:
        search = ClassSearch(scoped, unnamed, _SEED, on_progress)
        search.run()
        return search.by_smallest(), ""
    except CancelledError:
        raise
    except Exception as error:  # The failed cases still group the programs.
        return [], first_line(wording_of(error))
    finally:
        scoped.runner.cancel()
