"""Commands for the user to type next."""

import os
import re
import shlex
from collections.abc import Sequence

from judge.features.settings import Settings
from judge.model.result import Judgement
from judge.model.source import NAME_SPACE
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.terminal import text


def rerun_command(problem: str, file: str, judgement: Judgement, settings: Settings) -> str:
    """What to type to judge the first failing case again in the same way."""
    failure = judgement.first_failure
    return _command(
        "run", problem, file, settings, ["--case", failure.case.name] if failure else []
    )


def print_why_command(problem: str, file: str, judgement: Judgement, settings: Settings) -> None:
    """A failed build has its line already. The command is not wrapped, so it can be copied."""
    if judgement.verdict not in (Verdict.AC, Verdict.CE, Verdict.JE):
        command = _command("why", problem, file, settings, [])
        text.say(tr("To find the line: {command}", command=command), dim=True)


def submit_command(problem: str, files: Sequence[str], settings: Settings) -> str:
    return _command("submit", problem, files[0], settings, list(files[1:]))


def _command(name: str, problem: str, file: str, settings: Settings, options: list[str]) -> str:
    switches = {
        "--cold": settings.cold,
        "--no-sandbox": not settings.sandbox,
        "--portable": settings.portable,
    }
    words = [
        "judge",
        name,
        *(f"./{word}" if word.startswith("-") else word for word in (problem, file)),
    ]
    words += [*options, *settings.overrides]
    return " ".join(map(shell_word, words + [flag for flag, is_set in switches.items() if is_set]))


def shell_word(word: str) -> str:
    return windows_word(word) if os.name == "nt" else posix_word(word)


def windows_word(word: str) -> str:
    """For both cmd and PowerShell, or for PowerShell alone where double quotes would not do."""
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    word = "".join(c if _can_paste(c) else "?" for c in word)  # neither shell can type the others
    if re.search(r'[$`"\u201c-\u201e]|%.*%', word):
        return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'  # or the last would escape the quote


def posix_word(word: str) -> str:
    if _can_paste(word):  # shlex would quote every word with Hangul in it
        return word if re.fullmatch(r"[\w./-]+", word) else shlex.quote(word)
    # The one form of quoting in which a control character need not be printed as itself.
    escaped = (
        c
        if c.isprintable() and c not in "'\\"
        else "".join(f"\\x{b:02x}" for b in c.encode(errors="surrogateescape"))
        for c in word
    )
    return f"$'{''.join(escaped)}'"


def _can_paste(word: str) -> bool:
    return word.replace(NAME_SPACE, " ").isprintable()
