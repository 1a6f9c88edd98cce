"""Turns what a reference showed for a doctest's statements into their answer."""

from judge.inputs.calls.known import only_call
from judge.model.doctests import NOTHING, PRINTED, RAISED, SEPARATOR, exception_in, shown_in
from judge.model.problem import Case, Problem
from judge.model.wording import Wording, message


def as_answer(problem: Problem, output: bytes) -> bytes:
    """Keeps an exception's message only if a case shows it, since a solution may word it anew."""
    functions = problem.calls.functions if problem.calls else ()
    stated = {ending for function in functions for ending in function.endings}

    def wanted(shown: str) -> str:
        if shown not in stated and (kind := _raised(shown)):
            return f"{RAISED}{kind}\n"
        return shown.removeprefix(PRINTED)

    return SEPARATOR.join(map(wanted, shown_in(output))).encode()


def unusual_ending(problem: Problem, case: Case) -> Wording | None:
    """A call on which the reference ends as on no example is likely one that is not allowed."""
    if not (call := only_call(problem.calls, case.input)):
        return None
    shown, endings = shown_in(case.answer)[0], call.function.endings
    if (kind := _raised(shown)) and kind not in map(_raised, endings):
        return message("the reference raises {kind}, which no example does", kind=kind)
    if shown == NOTHING and shown not in endings:
        return message("the reference returns None, which no example does")
    return None


def _raised(shown: str) -> str:
    return exception_in(shown).partition(":")[0].rpartition(".")[2]
