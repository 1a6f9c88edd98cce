"""The text of a new problem's files, from templates/."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import asdict

from judge.model.check import JsonValues, Tokens
from judge.model.limits import FUNCTION_LIMITS, MB, Limits
from judge.model.problem import Problem
from judge.model.source import Source
from judge.storage.importers.draft import Draft, sample
from judge.storage.problems.function import function_entry
from judge.storage.problems.spec import FORMAT
from judge.storage.problems.starter import FILE_NAME, starter

_TEMPLATES = Environment(
    loader=PackageLoader("judge.storage.importers"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def working_example(title: str) -> Draft:
    return Draft(
        title=title,
        cases=(sample(1, "3\n1 2 4", "7"),),
        statement=_TEMPLATES.get_template("sum.md.jinja").render(),
        solutions=(_python(_TEMPLATES.get_template("sum.py.jinja").render()),),
    )


def spec_text(draft: Draft) -> str:
    usual = FUNCTION_LIMITS if draft.function else Limits()
    return _TEMPLATES.get_template("problem.yaml.jinja").render(
        draft=draft,
        format=FORMAT,
        entry=_entry,
        function=draft.function and function_entry(draft.function),
        check=_check_entry(draft.check),
        io={key: name for key, name in asdict(draft.io).items() if name},
        remarks=["".join(filter(str.isprintable, one)) for one in draft.input_remarks],
        cpu_s=draft.cpu_s or usual.cpu_s,
        memory_mb=(draft.memory_bytes or usual.memory_bytes) // MB,
    )


def statement_text(draft: Draft) -> str:
    return f"# {draft.title}\n\n{draft.statement.strip()}".rstrip() + "\n"


def first_solution(draft: Draft) -> Source:
    problem = Problem(
        slug="",
        title=draft.title,
        folder=Path(),
        cases=draft.cases,
        source=draft.source,
        function=draft.function,
    )
    return _python(starter(problem, "python"))


def _check_entry(check: JsonValues | Tokens) -> dict[str, object]:
    order = check.order if isinstance(check, JsonValues) else "given"
    tolerance = {"tolerance": check.tolerance.absolute} if check.tolerance else {}
    return {**tolerance, **({"order": order} if order != "given" else {})}


class _Dumper(yaml.SafeDumper):
    """Every value of a spec is read as text, so `1e5` and `40` need no quotes to stay text."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_data(self, data: object) -> yaml.Node:
        return super().represent_data(str(data).lower() if isinstance(data, int) else data)

    def resolve(self, kind: type[yaml.Node], value: Any, implicit: Any) -> str:
        if kind is yaml.ScalarNode and re.fullmatch(r"-?\d+(e\d+)?|true|false", value):
            return "tag:yaml.org,2002:str"
        usual: Callable[..., str] = super().resolve
        return usual(kind, value, implicit)


def _entry(key: str, value: object) -> str:
    style = False if isinstance(value, str) else None  # None: the innermost go in {} or []
    return yaml.dump(
        {key: value},
        Dumper=_Dumper,
        allow_unicode=True,
        width=math.inf,
        sort_keys=False,
        default_flow_style=style,
    ).rstrip("\n")


def _python(text: str) -> Source:
    return Source(FILE_NAME, {FILE_NAME: text.encode()}, FILE_NAME)
