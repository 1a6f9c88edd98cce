"""Says what a verdict can be trusted to show, given the cases that it rests on."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from judge.cases import many_tests
from judge.model.problem import Problem
from judge.model.result import Judgement, Result
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined, message, tr, worded
from judge.report.terminal import text
from judge.storage.problems.set_aside import set_aside_inputs

if TYPE_CHECKING:
    from judge.report.as_json import Json


def print_caveats(problem: Problem, suite: Suite, judgement: Judgement) -> None:
    for caveat in caveats(problem, suite, judgement):
        text.say_wrapped(caveat, indent=4, fg="yellow")


def caveats(problem: Problem, suite: Suite, judgement: Judgement) -> Iterator[str]:
    if judgement.verdict in (Verdict.CE, Verdict.JE):
        return
    wrong = [one.case.name for one in judgement.results if one.verdict is Verdict.WA and one.counts]
    if fails_only_drawn(judgement):
        advice = _may_be_invalid(problem)  # they count, so no known condition is in doubt
        yield tr("It fails only on cases that we drew or found. {advice}", advice=advice)
        if problem.input_format and set_aside_inputs(problem):
            yield how_to_require(problem)
        if wrong and (doubt := may_be_wrong(problem, f"--case {wrong[0]}")):
            yield worded(doubt)
    if doubt := may_be_right(problem, wrong):
        yield worded(doubt)
    reference = problem.reference
    if reference and problem.has_saved_reference and judgement.solution.is_copy_of(reference):
        yield tr(
            "This is the solution that gave the answers, so they cannot show that it is wrong."
        )
    cases = [result.case for result in judgement.results]
    if disputed := sum(case.disputed for case in cases):
        yield tr(
            "Not counted: {cases}. {reason}",
            cases=text.counted(disputed, "case"),
            reason=dispute(problem),
        )
    doubtful = [case.name for case in cases if case.doubtful and not case.disputed]
    if doubtful == [many_tests.MANY_TESTS]:
        yield tr(
            "Not counted: {cases}. {reason}", cases=text.counted(1, "case"), reason=many_tests.DOUBT
        )
    elif doubtful:
        yield tr(
            "Not counted: {cases}. To count them, describe every condition in `input:` and remove "
            "`unchecked` from it. {reason}",
            cases=text.counted(len(doubtful), "case"),
            reason=may_break(problem),
        )
    if unchecked := sum(not case.is_checked for case in cases):
        yield tr(
            "On {cases}, only limits and crashes were judged: the answers were not "
            "checked. {advice}",
            cases=text.counted(unchecked, "drawn case"),
            advice=tr("{reference} could not give them.", reference=reference.name)
            if reference
            else suite.advice,
        )
    elif suite.coverage == "samples" and not doubtful:
        yield tr("Only the samples were judged. {advice}", advice=suite.advice)
    elif suite.coverage == "small" and suite.is_whole:
        yield tr("No case comes near the bounds of the input, so speed was not tested.")


def warnings_about(problem: Problem, suite: Suite) -> tuple[Wording, ...]:
    warnings = (*problem.check_warnings, *_unchecked_reference(problem))
    if suite.is_whole:
        return warnings
    cut_short = message(
        "some cases ran out of time while they were being made, perhaps because the machine is "
        "busy. They will be made again next time."
    )
    return (*warnings, cut_short)


def _unchecked_reference(problem: Problem) -> Iterator[Wording]:
    programs = problem.case_sources.programs if problem.case_sources else ()
    has_known_answers = problem.cases or any(answer for _, answer in programs)
    if problem.reference and problem.has_saved_reference and not has_known_answers:
        yield message(
            "this problem has no known answer to check {reference} by. That the site accepted it "
            "is the only evidence that it is right.",
            reference=problem.reference.name,
        )


def dispute(problem: Problem) -> str:
    first, second = (one.name if one else "" for one in (problem.reference, problem.second_opinion))
    return tr(
        "{reference} and {other} give different answers there, and the site accepted both. One is "
        "wrong, or the input is invalid.",
        reference=first,
        other=second,
    )


def may_break(problem: Problem) -> str:
    """Says which of the statement's conditions an input that we drew is not known to meet."""
    if problem.input_format and problem.input_format.unchecked:
        return tr(
            "Such an input may break: {conditions}",
            conditions=joined("; ", problem.input_format.unchecked),
        )
    return _may_be_invalid(problem)


def how_to_require(problem: Problem) -> str:
    return tr(
        "To rule out all inputs that break a condition, write it in "
        "problems/{slug}/problem.yaml, with `require:` under `input:`. Once none is left, "
        "`unchecked: []` there makes every finding certain.",
        slug=problem.slug,
    )


def _may_be_invalid(problem: Problem) -> str:
    if problem.calls and not all(one.format for one in problem.calls.functions):
        return tr(
            "A call that is made from the problem's cases may break a condition of the statement. "
            "`require:` under `input:` rules such calls out."
        )
    if problem.input_format or problem.calls:
        return tr("The description of the input may allow an input that the statement does not.")
    return tr("The validator may allow an input that the statement does not.")


def may_be_wrong(problem: Problem, which_input: str) -> Wording:
    """Doubts a reference that no other confirms: it was accepted, but never ran on our inputs."""
    references = problem.case_sources.references if problem.case_sources else ()
    if problem.has_saved_reference:  # `may_be_right` says more
        return ""
    is_confirmed = len(references) > 1 or problem.second_opinion
    if is_confirmed or not problem.reference or (problem.read_only and not problem.in_archive):
        return ""
    return message(
        "Only {reference} gave the answer, and it may be wrong there. If it is: "
        "`judge archive set-aside {slug} {which_input}`",
        reference=problem.reference.name,
        slug=problem.slug,
        which_input=which_input,
    )


def may_be_right(problem: Problem, wrong_cases: Iterable[str]) -> Wording:
    """Doubts a WA on the cases of these names, where it rests on what a learner saved."""
    if not (names := set(wrong_cases)):
        return ""
    doubts = []
    if problem.has_only_saved_answers(names):
        doubts.append(
            message(
                "The expected answer comes from a learner's saved solution. The site accepted it "
                "on other tests, so it may be wrong there. Check the case by hand. To take the "
                "answers from a solution that you trust: `judge adopt {slug} FILE`",
                slug=problem.slug,
            )
        )
    if problem.check_is_guessed:
        doubts.append(
            message(
                "How the site checked this problem is not known. If the statement allows another "
                "answer, order or rounding, your output may be right. Then set `check:` in "
                "problems/{slug}/problem.yaml.",
                slug=problem.slug,
            )
        )
    return joined(" ", doubts) if doubts else ""


def fails_only_drawn(judgement: Judgement) -> bool:
    failed = [one.case for one in judgement.results if one.verdict is not Verdict.AC and one.counts]
    return bool(failed) and all(case.drawn for case in failed)


def doubtful_remark(failure: Result) -> str:
    return tr(
        "{verdict} on {case}, which is not counted, since its input may be invalid",
        verdict=failure.verdict,
        case=failure.case.name,
    )


def coverage_json(problem: Problem, suite: Suite) -> "Json":
    dropped = [{"name": one.name, "reason": one.reason} for one in suite.dropped]
    return {
        "coverage": suite.coverage,
        "dropped": dropped,
        "warnings": warnings_about(problem, suite),
    }
