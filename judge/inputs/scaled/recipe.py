"""A shape of described input, as the choices in which it differs from a typical one."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

Aspect = Literal["items", "mark", "copy", "form", "order", "direction", "size", "option"]


class Trait(NamedTuple):
    """One thing that can be chosen about a field, a column or a size."""

    owner: str
    aspect: Aspect


class Recipe(Struct, frozen=True):
    choices: tuple[tuple[Trait, str], ...] = ()  # sorted, so that equal recipes compare equal

    @classmethod
    def of(cls, choices: Mapping[Trait, str]) -> "Recipe":
        return cls(tuple(sorted(choices.items())))

    def get(self, owner: str, aspect: Aspect, typical: str = "") -> str:
        return next((one for trait, one in self.choices if trait == (owner, aspect)), typical)

    def with_choice(self, trait: Trait, option: str) -> "Recipe":
        return Recipe.of({**dict(self.choices), trait: option})

    def without(self, trait: Trait) -> "Recipe":
        return Recipe(tuple(choice for choice in self.choices if choice[0] != trait))
