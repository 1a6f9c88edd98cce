"""Lays out cases under data/, and says in testdata.yaml how they are scored."""

from collections.abc import Iterable, Sequence

import yaml

from judge.model.data import Data
from judge.model.group import Group
from judge.model.problem import Case
from judge.storage.icpc.writing.programs import legal_name

_PLACES = 6


def data_files(cases: Sequence[Case], root: Group, *, has_samples: bool) -> dict[str, Data]:
    """`root` is the tree of groups that the cases are judged by."""
    shown = {case.name: case for case in cases if case.sample and has_samples}
    files = _cases_in("sample", list(shown.values()))
    if not root.scored:
        return files | _cases_in("secret", [case for case in cases if case.name not in shown])
    groups = {one.name: one for one in root.members or () if isinstance(one, Group) and one.counts}
    # Graders round each score to six places, and the sum must still be within the range.
    most = round(sum(_rounded_up(one.points or 0) for one in groups.values()), _PLACES)
    # A sample earns nothing by itself, and is copied to where it counts.
    files |= _settings("", "first_error sum ignore_sample", "continue", most)
    if shown:
        files |= _settings("sample/", "first_error sum", "continue", 0, accept_score=0)
    adding = "secret/", "first_error sum accept_if_any_accepted", "continue", most
    worths = {one.points for one in groups.values()}
    members = [list(_needed_cases(one, groups)) for one in groups.values()]
    if len(worths) == 1 and members == [[case.name] for case in cases]:
        return files | _settings(*adding, accept_score=worths.pop()) | _cases_in("secret", cases)
    files |= _settings(*adding)
    by_name = {case.name: case for case in cases}
    folders = _numbered(list(groups), "group")
    for name, group, needed in zip(folders, groups.values(), members, strict=True):
        folder, points = f"secret/{name}", group.points or 0
        files |= _settings(
            f"{folder}/", "first_error min", "break", _rounded_up(points), accept_score=points
        )
        files |= _cases_in(folder, [by_name[one] for one in needed])
    return files


def _rounded_up(points: float) -> float:
    rounded = round(points, _PLACES)
    return rounded if rounded >= points else round(rounded + 10**-_PLACES, _PLACES)


def _needed_cases(group: Group, groups: dict[str, Group]) -> Iterable[str]:
    """This version has no `requires`, so a group gets the cases of those that it requires."""
    required = (case for name in group.requires for case in _needed_cases(groups[name], groups))
    return dict.fromkeys([*required, *group.case_names()])


def _cases_in(folder: str, cases: Sequence[Case]) -> dict[str, Data]:
    """Writes copies and no links, since DOMjudge would take a link's target for its content."""
    files: dict[str, Data] = {}
    for name, case in zip(_numbered([one.name for one in cases], "case"), cases, strict=True):
        files |= {f"{folder}/{name}.in": case.input, f"{folder}/{name}.ans": case.answer}
    return files


def _numbered(names: Sequence[str], otherwise: str) -> list[str]:
    """The format judges in the order of the names, so each starts with its place."""
    width = len(str(len(names)))
    return [f"{at:0{width}}-{legal_name(name, otherwise)}" for at, name in enumerate(names, 1)]


def _settings(
    folder: str, flags: str, on_reject: str, most: float, **others: float | None
) -> dict[str, Data]:
    keys = {"grader_flags": flags, "on_reject": on_reject, "range": f"0 {most}", **others}
    return {f"{folder}testdata.yaml": yaml.safe_dump(keys).encode()}
