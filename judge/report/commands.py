"""Commands for the user to type next."""

import re
import shlex

from judge.lab.session import Settings
from judge.model.limits import MB
from judge.model.result import Judgement


def rerun_command(problem: str, file: str, judgement: Judgement, settings: Settings) -> str:
    """What to type to judge the first failing case again in the same way."""
    failure = judgement.first_failure
    flags = {
        "--case": failure and failure.case.name,
        "--time-limit": settings.time_limit and f"{settings.time_limit:g}s",
        "--memory-limit": settings.memory_limit and _size(settings.memory_limit),
        "--output-limit": settings.output_limit and _size(settings.output_limit),
        "--python": settings.python,
    }
    switches = {
        "--cold": settings.cold,
        "--no-sandbox": not settings.sandbox,
        "--portable": settings.portable,
    }
    words = [
        "judge",
        "run",
        *(f"./{word}" if word.startswith("-") else word for word in (problem, file)),
    ]
    words += [word for flag, value in flags.items() if value for word in (flag, str(value))]
    return " ".join(map(shell_word, words + [flag for flag, is_set in switches.items() if is_set]))


def _size(size: int) -> str:
    return f"{size}B" if size % MB else f"{size // MB}MB"


def shell_word(word: str) -> str:
    if word.isprintable():  # shlex would quote every word with Hangul in it
        return word if re.fullmatch(r"[\w./-]+", word) else shlex.quote(word)
    # The one form of quoting in which a control character need not be printed as itself.
    escaped = (
        c
        if c.isprintable() and c not in "'\\"
        else "".join(f"\\x{b:02x}" for b in c.encode(errors="surrogateescape"))
        for c in word
    )
    return f"$'{''.join(escaped)}'"
