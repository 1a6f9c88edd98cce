"""A place where a program uses a name that it does not define itself."""

from msgspec import Struct


class Use(Struct, frozen=True):
    line: int
    path: tuple[str, ...]  # the name last, after what is known of its owners: ("math", "sqrt")

    def is_of(self, name: str) -> bool:
        return any(".".join(self.path[start:]) == name for start in range(len(self.path)))
