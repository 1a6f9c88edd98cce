"""Names the one input that a command ran on."""

from judge.features.prepare.ad_hoc import NO_INPUT
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import tr


def input_name(case: Case) -> str:
    ours = {"standard input": tr("standard input"), NO_INPUT.name: tr("no input")}
    return ours.get(case.name, case.name)


def missing_input(result: Result | None) -> list[str]:
    """Returns a note for a program that failed, perhaps because it had nothing to read."""
    if result and result.case == NO_INPUT and result.verdict not in (Verdict.AC, Verdict.CE):
        return [tr("No input was given. If the program reads one, add --input FILE.")]
    return []
