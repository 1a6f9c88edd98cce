"""Reads how a problem gives points: `groups:` or `points:`."""

from msgspec.structs import replace

from judge.inputs.references import require_known
from judge.model.group import CaseWorth, Group
from judge.model.problem import Problem
from judge.model.spec.input_format import InputFormat
from judge.model.spec.value import SpecValue, optional
from judge.model.wording import message


def with_scoring(problem: Problem, keys: dict[str, SpecValue]) -> Problem:
    """The problem must have its input format, whose fields a group's bounds name."""
    return replace(problem, groups=_scoring(keys, problem.input_format) or problem.groups)


def _scoring(keys: dict[str, SpecValue], format: InputFormat | None) -> tuple[Group, ...]:
    if "points" not in keys:
        return _groups(optional(keys, "groups"), format)
    setting = keys["points"]
    if "groups" in keys:
        raise setting.error(message("cannot be used with `groups`, which have their own points"))
    if not isinstance(setting.value, dict):
        return (Group("", positive(setting), aggregate="sum"),)
    setting.mapping(["each"])
    return (Group("", aggregate="sum", worth=CaseWorth(positive(setting.required("each")))),)


def positive(setting: SpecValue) -> float:
    if setting.number() <= 0:
        raise setting.error(message("must be more than 0"))
    return setting.number()


def _groups(setting: SpecValue, format: InputFormat | None) -> tuple[Group, ...]:
    groups: dict[str, Group] = {}
    for entry in setting.items():
        keys = entry.mapping(["name", "points", "cases", "requires", "bounds"])
        name, points = entry.required("name").text(), entry.required("points").number()
        if name in groups or points < 0:
            raise entry.error(message("each group needs a name of its own, and 0 points or more"))
        required = optional(keys, "requires").items()
        for one in required:
            fault = message("'{name}' is not among the groups above this one.", name=one.text())
            require_known(one, one.text(), groups, fault)
        groups[name] = Group(
            name,
            points,
            tuple(item.text() for item in optional(keys, "cases").items()),
            requires=tuple(one.text() for one in required),
            bounds=_bounds(keys["bounds"], format) if "bounds" in keys else (),
        )
    return tuple(groups.values())


def _bounds(setting: SpecValue, format: InputFormat | None) -> tuple[str, ...]:
    from judge.inputs.spec.requirements import read_requirements

    if not format:
        raise setting.error(message("needs an `input:` description, which names the fields"))
    return read_requirements(setting, format.names)
