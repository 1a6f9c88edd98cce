"""Turns students' text into names that every system takes for a plain file."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

_MOST_BYTES = 150
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def safe_name(text: str) -> str:
    """Keeps letters and digits, and the end of a long name, where an id or an extension is."""
    name = re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", text))
    name = name.encode()[-_MOST_BYTES:].decode(errors="ignore").strip(".-")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


def distinct_names(texts: Iterable[str]) -> list[str]:
    """No two are the same, even on a disk that ignores case."""
    names: dict[str, str] = {}
    for safe in map(safe_name, texts):
        numbered = (safe if number == 1 else f"{number}_{safe}" for number in count(1))
        name = next(one for one in numbered if one.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())
