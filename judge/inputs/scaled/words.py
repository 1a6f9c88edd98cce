"""Says in a few words what a recipe makes."""

from collections.abc import Container, Iterator

from judge.inputs.scaled.marks import WALLS
from judge.inputs.scaled.recipe import Aspect, Recipe
from judge.model.wording import Wording, joined, message

_WORDS: dict[Aspect, dict[str, Wording]] = {
    "items": {
        "least": message("all the least value"),
        "greatest": message("all the greatest value"),
        "equal": message("all equal"),
        "few": message("three different values"),
        "near-zero": message("small values"),
        "either-end": message("only the least and greatest values"),
        "ascending": message("in ascending order"),
        "descending": message("in descending order"),
        "organ-pipe": message("rising and then falling"),
        "alternating": message("low and high in turn"),
        "halves": message("a low half and then a high half"),
        "mirrored": message("a palindrome"),
        "ab": message("two values in turn"),
        "aab": message("a block like aab repeated"),
        "abc": message("three values in turn"),
        "distinct": message("as many different values as possible"),
        "consecutive": message("consecutive values"),
        "rotated": message("consecutive values, with the least at the end"),
        "even": message("even numbers"),
    },
    "mark": {
        "first": message("with a different one at the start"),
        "middle": message("with a different one in the middle"),
        "last": message("with a different one at the end"),
        "winding": message("one winding corridor"),
        "walled": message("open, with the last cell walled off"),
        "symmetric": message("symmetric, with the least value on its diagonal"),
        "reflexive": message("symmetric, with the greatest value on its diagonal"),
        "checkered": message("a checkerboard"),
    },
    "form": {
        "path": message("a path"),
        "star": message("a star"),
        "broom": message("a path that ends in a star"),
        "binary": message("a balanced binary tree"),
        "caterpillar": message("a path with leaves along it"),
        "layered": message("layers, each joined to the next"),
        "left": message("a chain of left children"),
        "right": message("a chain of right children"),
    },
    "order": {
        "forward": message("with edges in order"),
        "reverse": message("with edges in reverse order"),
    },
    "direction": {"inward": message("pointing to the first node")},
    "size": {
        "least": message("as small as possible"),
        "half": message("in the middle of its range"),
        "greatest": message("as large as possible"),
        "prime": message("a prime"),
        "mixed": message("of mixed lengths"),
    },
}
_ONE_LETTER = message("one letter repeated")
_IN_ORDER: tuple[Aspect, ...] = (
    "option",
    "copy",
    "form",
    "order",
    "direction",
    "items",
    "mark",
    "size",
)


def describe(recipe: Recipe, texts: Container[str]) -> Wording:
    """`texts` has the names of the strings. Fields that are alike are named together."""
    alike: dict[str, tuple[list[str], Wording]] = {}
    for owner in dict.fromkeys(trait.owner for trait, _ in recipe.choices):
        words = joined(", ", _phrases(recipe, owner, owner in texts))
        alike.setdefault(str(words), ([], words))[0].append(f"`{owner}`")
    return joined(
        "; ", (joined(": ", [", ".join(names), words]) for names, words in alike.values())
    )


def _phrases(recipe: Recipe, owner: str, is_text: bool) -> Iterator[Wording]:
    has_walls = recipe.get(owner, "mark") in WALLS
    for aspect in _IN_ORDER:
        option = recipe.get(owner, aspect)
        if not option or (aspect == "items" and (has_walls or recipe.get(owner, "copy"))):
            continue
        if aspect == "option":
            yield option
        elif aspect == "copy":
            yield message("a copy of `{field}`", field=option)
        elif is_text and aspect == "items" and option in ("least", "greatest", "equal"):
            yield _ONE_LETTER
        else:
            yield _WORDS[aspect][option]
