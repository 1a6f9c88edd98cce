"""One reason to look at a line."""

from msgspec import Struct

from judge.model.wording import Wording


class Clue(Struct, frozen=True):
    line: int
    weight: float  # a line that all failing runs reach, and no passing one, gets 1 for that
    why: Wording
    file: str = ""  # a key of the solution's files. Empty: its entry
