"""Makes users' text safe and readable on a terminal, and prints it in our few styles."""

import re
import shutil
import sys
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from judge.model.data import Data, read_data
from judge.model.limits import format_bytes, format_seconds
from judge.model.source import NAME_SPACE
from judge.model.verdict import Verdict
from judge.model.wording import Wording, tr, worded

COLOURS = {
    Verdict.AC: "green",
    Verdict.WA: "red",
    Verdict.TLE: "yellow",
    Verdict.MLE: "yellow",
    Verdict.OLE: "yellow",
    Verdict.RE: "magenta",
    Verdict.CE: "cyan",
    Verdict.JE: "blue",
}

_PICTURES = {"\t": "→", "\r": "␍", "\n": "␊", "\x1b": "␛", "\0": "␀"}
_BLANK_LETTERS = (
    "\u115f\u1160\u3164\uffa0\u2800"  # Unicode calls these printable, but they are blank
)


def visible(text: Wording) -> str:
    """Returns one line in which nothing is hidden and nothing acts on the terminal.

    A message of ours comes out in the language in force.
    """
    text = worded(text)
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_picture, text))


def visible_lines(text: Wording) -> list[str]:
    return [visible(line.rstrip("\r").expandtabs(4)) for line in worded(text).rstrip().split("\n")]


def visible_data(text: str) -> str:
    """Shows trailing spaces too, since they matter in inputs and outputs."""
    body = text.rstrip(" ")
    return visible(body).replace(NAME_SPACE, _code_of(NAME_SPACE)) + "·" * (len(text) - len(body))


def cells(text: str) -> int:
    """Returns its width on a terminal, where Hangul takes two cells a letter."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def styled_cells(text: str) -> int:
    return cells(click.unstyle(text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - styled_cells(text))


def column(names: Iterable[str], widest: int = sys.maxsize) -> list[str]:
    """Returns the names made visible, and clipped or padded to one width."""
    shown = [clipped(visible(name), widest) for name in names]
    width = max(map(cells, shown), default=0)
    return [padded(name, width) for name in shown]


def aligned(rows: Iterable[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """Lines up the columns, and drops empty ones. Those in `right` align to the right."""
    columns = []
    for number, column in enumerate(zip(*rows, strict=True)):
        if width := max(map(styled_cells, column)):
            gaps = ((one, " " * (width - styled_cells(one))) for one in column)
            columns.append([gap + one if number in right else one + gap for one, gap in gaps])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def beside(name: str, width: int, lines: Iterable[str]) -> str:
    """Puts lines beside a name. A long name gets its own line, as clipped names may look equal."""
    margin = "\n" + " " * (width + 2)
    start = padded(name, width + 2) if styled_cells(name) <= width else name + margin
    return start + margin.join(lines)


def clipped(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, width - 1).rstrip() + "…"


def wrapped(text: Wording, width: int) -> list[str]:
    lines = [""]
    for word in re.findall(r"\S+\s*", visible(text)):
        if lines[-1] and cells(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def terminal_width() -> int:
    return max(40, shutil.get_terminal_size((100, 24)).columns)


def case_columns(name: str, verdict: Verdict, usage: str, is_checked: bool, counts: bool) -> str:
    line = f"{badge(verdict, counts)} {name}  {usage}"
    if counts:
        return line
    is_unanswered = verdict is Verdict.AC and not is_checked
    return line + dim("  " + (tr("answer not checked") if is_unanswered else tr("not counted")))


def badge(verdict: Verdict, counts: bool = True) -> str:
    """Returns the coloured verdict. A result that does not count is never shown as passed."""
    if verdict is Verdict.AC and not counts:
        return dim("-- ")
    return click.style(f"{verdict.value:<3}", fg=COLOURS[verdict], bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def bold(text: Wording) -> str:
    return click.style(visible(text), bold=True)


def say(line: Wording, indent: int = 0, **style: Any) -> None:
    """Prints one line in which nothing is hidden. It takes the options of `click.secho`."""
    click.secho(" " * indent + visible(line), **style)


def say_wrapped(sentence: Wording, indent: int = 0, **style: Any) -> None:
    for line in filter(None, wrapped(sentence, terminal_width() - 1 - indent)):
        say(line, indent, **style)


def print_title(name: str, *facts: str) -> None:
    click.echo("   ".join([bold(name), *filter(None, facts)]))


def print_step(label: str, words: str) -> None:
    click.echo(f"    {dim(label)}  {words}")


def counted(number: int, noun: str) -> str:
    """Returns the number and noun. Pass a literal noun, since each has a catalogue entry."""
    return tr("{number:,} " + noun + ("" if number == 1 else "s"), number=number)


def usage_columns(cpu_s: float, memory_bytes: int) -> str:
    return dim(f"{format_seconds(cpu_s):>7}  {format_bytes(memory_bytes):>7}")


def verdict_totals(verdicts: Sequence[Verdict | None]) -> str:
    """Counts the files by their verdicts. None stands for a file that was not judged."""
    counts = Counter(verdicts)
    parts = [f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict]]
    if counts[None]:
        parts.append(tr("{count:,} not judged", count=counts[None]))
    return f"{counted(len(verdicts), 'file')}: {', '.join(parts)}"


def decoded(data: Data, at_most: int = -1) -> str:
    return read_data(data, at_most).decode(errors="replace")


def short_path(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _picture(character: str) -> str:
    if character == NAME_SPACE or (character.isprintable() and character not in _BLANK_LETTERS):
        return character
    if unicodedata.category(character) == "Cs":  # a byte that was not UTF-8
        return f"\\x{ord(character) & 0xFF:02x}"
    return _PICTURES.get(character, _code_of(character))


def _code_of(character: str) -> str:
    return f"<U+{ord(character):04X}>"
