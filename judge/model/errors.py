"""The ways a command ends without a verdict."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.model.wording import Message, Wording, joined, message

if TYPE_CHECKING:
    from typing_extensions import Self


class BadInput(Exception):
    """Something the user gave is unusable. The message says what, where, and what to do."""

    def __init__(self, message: Wording, path: Path | None = None, line: int | None = None) -> None:
        place = f"{path}:{line}" if line else path
        super().__init__(joined(": ", [place, message]) if path else message)
        self.message, self.path, self.line = message, path, line

    @classmethod
    def saying(
        cls, template: str, path: Path | None = None, line: int | None = None, /, **arguments: Any
    ) -> "Self":
        return cls(Message.of(template, arguments), path, line)


class MissingToolchain(BadInput):
    """A program's language is unknown, or is not installed on this machine."""


class JudgeFailure(Exception):
    """We failed, or a program of the problem's did. Never the solution's fault."""

    @classmethod
    def saying(cls, template: str, /, **arguments: Any) -> "Self":
        return cls(Message.of(template, arguments))


class ToolFailure(JudgeFailure):
    """A program of the problem's does not build, crashed or passed a limit."""

    def __init__(self, message: Wording, is_temporary: bool = False) -> None:
        super().__init__(message)
        self.is_temporary = is_temporary  # a quieter machine may run it to its end


def did_you_mean(typed: str, known: Iterable[str]) -> Wording:
    """Returns a sentence that suggests the nearest known word, or nothing if none is near."""
    import difflib

    words = {word.casefold(): word for word in known}
    nearest = difflib.get_close_matches(typed.casefold(), words, n=1)
    return message("Did you mean '{words}'?", words=words[nearest[0]]) if nearest else ""


def suggestion(typed: str, known: Iterable[str]) -> Wording:
    """Returns a sentence that suggests the nearest known word, or else lists the first few."""
    shown = list({word.casefold(): word for word in known}.values())
    if nearest := did_you_mean(typed, shown):
        return nearest
    if not shown:
        return message("There are none.")
    if shown[20:]:
        return message("Choose from: {names}, ...", names=", ".join(shown[:20]))
    return message("Choose from: {names}.", names=", ".join(shown))
