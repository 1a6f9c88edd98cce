"""Sorts a problem's cases into one tree of groups."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.group import Group
from judge.model.problem import Case, Problem
from judge.model.wording import message


def group_tree(problem: Problem, cases: Sequence[Case]) -> Group:
    """Returns the root group. Raises BadInput for a group that would earn points for nothing."""
    if not problem.groups:
        return Group("", members=tuple(case.name for case in cases), stops=False)
    if problem.groups[0].members is not None:
        return problem.groups[0]
    if problem.groups[0].is_by_case:
        return _by_case(problem.groups[0], cases)

    members = _members(problem.groups, cases)
    for group in problem.groups:
        if not members[group.name]:
            wanted = " or ".join(group.patterns) or message("no other group")
            raise BadInput.saying(
                "group '{group}' has no cases: no case but a sample matches {wanted}",
                problem.folder,
                group=group.name,
                wanted=wanted,
            )
    grouped = {name for names in members.values() for name in names}
    ungrouped = tuple(case.name for case in cases if case.name not in grouped)
    # Full points must take every case, so the widest group also holds those that earn nothing.
    if earning := [group for group in problem.groups if group.points]:
        widest = next((group for group in earning if not group.patterns), earning[-1])
        earns = {name for group in earning for name in members[group.name]}
        members[widest.name][:0] = [case.name for case in cases if case.name not in earns]
    scored = [replace(group, members=tuple(members[group.name])) for group in problem.groups]
    return Group(
        "",
        sum(group.points or 0 for group in scored),
        members=(Group("", members=ungrouped, stops=False, counts=False), *scored),
        aggregate="sum",
        passes_if="always",
        stops=False,
    )


def _by_case(whole: Group, cases: Sequence[Case]) -> Group:
    """Makes each case a group of its own, so that a grade lists the points of each."""
    total = whole.points or (whole.worth.accepted or 0) * len(cases)
    each = tuple(Group(case.name, total / len(cases), members=(case.name,)) for case in cases)
    return Group("", total, members=each, aggregate="sum", passes_if="always", stops=False)


def cases_by_group(problem: Problem, cases: Sequence[Case]) -> list[tuple[Group, list[Case]]]:
    """Returns each group of `groups:` with the cases that it takes itself, and so no sample."""
    if not problem.groups or problem.groups[0].members is not None or problem.groups[0].is_by_case:
        return []
    by_name, members = {case.name: case for case in cases}, _members(problem.groups, cases)
    return [(group, [by_name[name] for name in members[group.name]]) for group in problem.groups]


def ungrouped_cases(problem: Problem, cases: Sequence[Case]) -> list[str]:
    groups = cases_by_group(problem, cases)
    grouped = {case.name for _, taken in groups for case in taken}
    return [case.name for case in cases if groups and not case.sample and case.name not in grouped]


def _members(groups: Sequence[Group], cases: Sequence[Case]) -> dict[str, list[str]]:
    """A case is in every group that names it, or else in the first that has no patterns."""
    members: dict[str, list[str]] = {group.name: [] for group in groups}
    for name in (case.name for case in cases if not case.sample):
        naming = [one for one in groups if any(fnmatchcase(name, glob) for glob in one.patterns)]
        for group in naming or [one for one in groups if not one.patterns][:1]:
            members[group.name].append(name)
    return members
