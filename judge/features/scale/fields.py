"""The names by which a user knows a size: its field, and its letter in a formula."""

import re
from collections.abc import Sequence

from judge.inputs.scaling import Size
from judge.model.errors import BadInput

_LETTERS = "nmpqrstuvwabcdefghijkxyz"
_LONGEST_LETTER = 6  # `amount` reads well in a formula


def field_of(size: Size) -> str:
    """Returns `nums` for `len(nums)`."""
    return re.sub(r"^len\((.*)\)$", r"\1", size.name)


def letters_of(sizes: Sequence[Size]) -> dict[str, str]:
    """Keeps a short name and a `max(...)`, and gives a letter to any other."""
    taken = {size.name.lower() for size in sizes}
    free = (letter for letter in _LETTERS if letter not in taken)

    def letter_of(size: Size) -> str:
        is_short = size.name.isidentifier() and len(size.name) <= _LONGEST_LETTER
        return size.name if is_short or size.name.startswith("max(") else next(free, size.name)

    return {size.name: letter_of(size) for size in sizes}


def size_named(sizes: Sequence[Size], name: str) -> Size:
    letters = letters_of(sizes)
    for names in (lambda size: size.name, field_of, lambda size: letters[size.name]):
        if found := [size for size in sizes if names(size) == name]:
            return found[0]
    raise BadInput.saying(
        "`{field}` is not a size of this problem. Choose from: {sizes}.",
        field=name,
        sizes=", ".join(size.name for size in sizes),
    )
