"""A saved README.md and the examples beside it, as a problem that has no solutions yet."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.model.check import Check, Lines, Tokens, Tolerance
from judge.model.data import read_data
from judge.model.errors import BadInput
from judge.model.limits import FUNCTION_LIMITS, MAX_SECONDS, MB, Limits
from judge.model.problem import Case, CaseSources, Problem
from judge.model.wording import wording_of
from judge.storage.archives.saved_heading import Heading, heading_of
from judge.storage.archives.site_rules import OUTPUT_BYTES, allowances_for
from judge.storage.files import clean_data, natural_key
from judge.storage.importers import baekjoon, leetcode_page
from judge.storage.importers.draft import Draft, stated_error, with_tolerance
from judge.storage.importers.files import read_page_text
from judge.storage.importers.html_page import with_html_as_markdown
from judge.storage.importers.programmers import readme as programmers
from judge.storage.leetcode.answers import has_many_answers

_READERS = {
    "boj": baekjoon.read_readme,
    "programmers": programmers.read_readme,
    "leetcode": leetcode_page.read_readme,
}
_MOST_EXAMPLE_BYTES = 1 * MB
_STATEMENT = re.compile(r"(?m)^#+ *문제 설명 *$")
_LEETHUB_HEADING = re.compile(r"\A\s*## .*\s+(?:### .*\s+)?---\s+")
_IMAGE = re.compile(r'!\[[^\]\n]*\]\((?!data:)(?P<address>[^)\s]*)(?: "[^"\n]*")?\)')
_ANY_ANSWER = re.compile(
    r"(?:아무 ?[가-힣]{1,6}나|임의의 하나를|그 ?중 (?:하나만|한 [곳가개]))"
    r"[^.\n]{0,15}(?:출력|return)"
    r"|(?:아무|어떤|어느|임의의) ?(?:것|답|정답|해|방법|순서)"
    r"[^.\n]{0,10}(?:출력|return) ?(?:해|하여|하셔)도"
    r"|(?:아무|임의의) 순서로 출력|출력(?:하는)? 순서는 (?:상관|관계) ?없"
    r"|\b(?:[Pp]rint|[Oo]utput) any(?: of\b| one\b| valid\b| such\b|\.)"
)
_TIME_USED = re.compile(r"(?m)^메모리: .*, 시간: (\d[\d,]{0,8})(?:\.\d+)? ms")
_MEMORY_USED = re.compile(r"(?m)^메모리: (\d[\d,]{0,8}) KB")


def read_problem(place: Path) -> Problem:
    if not (heading := heading_of(place)):
        raise BadInput.saying("is no longer a saved page. Run `judge archive update`.", place)
    text = read_page_text(place)
    draft = _draft(heading, text, place)
    limits = _limits(text, FUNCTION_LIMITS if draft.function else Limits(output_bytes=OUTPUT_BYTES))
    prose = re.sub("[*`]", "", draft.statement)
    needs_checker = bool(_ANY_ANSWER.search(prose)) or has_many_answers(prose)
    # Where the cases are not drawn from a description, they are an archive's like any other.
    is_drawn = draft.function and not needs_checker
    return Problem(
        slug=heading.id,
        title=heading.title or heading.id,
        folder=place.parent,
        cases=draft.cases,
        limits=limits,
        check=_check(draft),
        check_is_guessed=True,
        statement=_statement(heading, draft.statement),
        source=heading.link,
        level=heading.level,
        function=draft.function,
        input_format=draft.input_format,
        warnings=() if draft.cases else draft.notes,
        read_only=True,
        allowances={} if draft.function else allowances_for(heading.id, limits),
        case_sources=None if is_drawn else CaseSources(needs_checker=needs_checker),
        in_archive=True,
    )


def _draft(heading: Heading, text: str, place: Path) -> Draft:
    """A page whose examples we cannot read still has its statement."""
    start = _STATEMENT.search(text)
    if heading.site != "leetcode" and not start:  # as for a problem that its author withdrew
        draft = Draft(title="", cases=())
    else:
        try:
            draft = replace(_READERS[heading.site](text, heading.title), notes=())
        except BadInput as error:
            fault = wording_of(BadInput(error.message, place, error.line))
            statement = with_html_as_markdown(text[start.end() if start else 0 :])
            draft = Draft(title="", cases=(), statement=statement, notes=(fault,))
    if heading.site != "boj" or draft.cases:
        return draft
    return with_tolerance(replace(draft, cases=tuple(_examples(place.parent))))


def _examples(folder: Path) -> Iterator[Case]:
    """BaekjoonHub writes input1.txt and output1.txt, with no number if there is only one pair."""
    files = {
        path.name.lower(): path
        for path in folder.iterdir()
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= _MOST_EXAMPLE_BYTES
    }
    pairs = [
        (files[name], answer)
        for name in sorted(files, key=natural_key)
        if (found := re.fullmatch(r"input(\d*\.txt)", name))
        and (answer := files.get(f"output{found[1]}"))
        and answer.stat().st_size
    ]
    for number, pair in enumerate(pairs, 1):
        with suppress(BadInput):  # the extension writes UTF-8, so these are somebody else's
            input, output = (read_data(clean_data(path)) for path in pair)
            yield Case(f"sample-{number}", input, output, sample=True)


def _check(draft: Draft) -> Check:
    if draft.function or isinstance(draft.check, Tokens):
        return draft.check
    bound = stated_error(draft.statement)
    return Tokens(Tolerance(bound, bound)) if bound else Lines(joinable=True)


def _limits(text: str, usual: Limits) -> Limits:
    """The site's limits are not saved. These leave twice what the accepted solution needed."""
    milliseconds, kilobytes = (
        int(found[1].replace(",", "")) if (found := pattern.search(text)) else 0
        for pattern in (_TIME_USED, _MEMORY_USED)
    )
    return replace(
        usual,
        cpu_s=max(usual.cpu_s, float(min(math.ceil(2 * milliseconds / 1000), MAX_SECONDS))),
        memory_bytes=max(usual.memory_bytes, min(math.ceil(2 * kilobytes / 1024), 2048) * MB),
    )


def _statement(heading: Heading, markdown: str) -> str:
    """An image becomes a link, so that no page fetches it. Baekjoon's are gone, and get a mark."""
    if not markdown.strip():
        return ""
    word = "image" if heading.site == "leetcode" else "그림"
    mark = f"({word})" if heading.site == "boj" else rf"[({word})](\g<address>)"
    body = _IMAGE.sub(mark, _LEETHUB_HEADING.sub("", markdown))
    return f"# {heading.title}\n\n{body.strip()}\n"
