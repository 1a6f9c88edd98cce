"""Reads a .doctest file as a case."""

import re
from pathlib import Path

from judge.model.check import Doctest
from judge.model.doctests import RAISED, SEPARATOR, with_prompts
from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.problem import Case
from judge.model.python_text import NOT_PYTHON, parsed
from judge.model.wording import message
from judge.storage.files import read_text, require_at_most

MAX_BYTES = 4 * MB
_TAB = "\x1f"  # stands for a tab, which doctest's parser would turn into spaces


def read_doctest(name: str, path: Path, *, is_sample: bool) -> Case:
    import doctest

    require_at_most(path.stat().st_size, MAX_BYTES, message("a doctest"), path)
    try:
        examples = doctest.DocTestParser().get_examples(_hide_tabs(read_text(path)), path.name)
    except ValueError as error:
        line = re.match(r"line (\d+)", str(error))
        reason = str(error).partition(f"{path.name} ")[2] or str(error)
        raise BadInput.saying(
            "is not a doctest: this line {reason}", path, line and int(line[1]), reason=reason[:200]
        ) from None
    examples = [one for one in examples if not one.options.get(doctest.SKIP)]
    if not examples:
        raise BadInput.saying("has no statement. Each begins with `>>> `.", path)
    for one in examples:
        require_python(_with_tabs(one.source), path, one.lineno, "single")
    input = "".join(with_prompts(one.source.rstrip("\n")) for one in examples)
    answer = SEPARATOR.join(RAISED + one.exc_msg if one.exc_msg else one.want for one in examples)
    flags = tuple(sum(flag for flag, is_on in one.options.items() if is_on) for one in examples)
    check = Doctest(flags=flags if any(flags) else ())
    return Case(name, _with_tabs(input), _with_tabs(answer), is_sample, path, check)


def _hide_tabs(text: str) -> str:
    """Leaves only the tabs that indent. In a string or an answer, a tab is data."""
    indents = set(re.findall(r"(?m)^([ \t]*)>>>", text))
    margins = "|".join(sorted(indents, key=len, reverse=True))
    layout = rf"(?m)^([ \t]*(?:(?:>>>|\.\.\.)[ \t]*|$)|{margins}|)(.*)"
    return re.sub(layout, lambda line: line[1] + line[2].replace("\t", _TAB), text)


def _with_tabs(text: str) -> bytes:
    return text.replace(_TAB, "\t").encode()


def require_python(
    code: str | bytes, path: Path, lines_before: int = 0, mode: str = "exec"
) -> None:
    """Checks a teacher's code, so that a mistake in it is never taken for a solution's."""
    try:
        parsed(code, mode)
    except NOT_PYTHON as error:
        line = lines_before + (getattr(error, "lineno", None) or 1)
        reason = getattr(error, "msg", type(error).__name__)
        raise BadInput.saying("is not Python: {reason}", path, line, reason=reason) from None
