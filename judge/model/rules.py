"""What a problem demands of a solution's code. Breaking a rule is CE."""

from collections.abc import Iterable

from msgspec import Struct


class CodeRules(Struct, frozen=True):
    languages: tuple[str, ...] = ()  # none: any language is allowed
    flags: dict[str, tuple[str, ...]] = {}  # for the compiler, by language
    forbid: tuple[str, ...] = ()  # names such as `sorted`, `heapq` or `math.sqrt`

    def __bool__(self) -> bool:
        return bool(self.languages or self.flags or self.forbid)

    def allows(self, language: str) -> bool:
        return not self.languages or language in self.languages

    def forbids(self, *paths: str) -> bool:
        """Says whether it forbids a name such as `collections.deque`, or its module."""
        return any(f".{name}." in f".{path}." for name in self.forbid for path in paths)

    def relaxed(self) -> "CodeRules":
        """Keeps only the flags that may change what a program means."""
        return CodeRules(flags={name: tolerant(flags) for name, flags in self.flags.items()})


def tolerant(words: Iterable[str]) -> tuple[str, ...]:
    """Leaves out the flags that make a warning an error."""
    return tuple(word for word in words if not word.startswith(("-Werror", "-pedantic-errors")))
