"""Finds names by their words alone, in code for which we have no parser."""

from collections.abc import Iterator

from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, Keyword, Name, String

from judge.judging.rules.use import Use
from judge.model.errors import MissingToolchain
from judge.model.source import Language

_DEFINING = {"def", "fn", "func", "fun", "class", "struct", "let", "mut", "var", "val", "const"}
_LINKS = {".", ":", "::", "?."}


def lexed_uses(text: bytes, language: Language) -> Iterator[Use]:
    """A name that the file defines anywhere is its own, except after a dot."""
    words = list(_words(text.decode(errors="replace"), language))
    own: set[str] = set()
    for at, (_, word, is_defined) in enumerate(words):
        before, after = words[at - 1][1], "".join(one[1] for one in words[at + 1 : at + 2])
        if is_defined or before in _DEFINING or after in ("=", ":="):
            own.add(word)
    path: tuple[str, ...] = ()
    is_linked = False
    for line, word, is_defined in words:
        if word in _LINKS:
            is_linked = True
            continue
        path = (*path[-7:], word) if is_linked else (word,)
        if not is_defined and (is_linked or word not in own):
            yield Use(line, path)
        is_linked = False


def _words(code: str, language: Language) -> Iterator[tuple[int, str, bool]]:
    """Yields each token's line and text, and whether the lexer takes it for a definition."""
    if not (lexer := find_lexer_class_for_filename(f"main{language.extensions[0]}")):
        raise MissingToolchain.saying(
            "forbidden names cannot be looked for in {language}", language=language.name
        )
    line = 1
    for kind, text in lexer(stripnl=False).get_tokens(code):
        if text.strip() and not _is_any(kind, Comment, String):
            is_name = _is_any(kind, Name, Keyword)
            for word in text.replace(".", " . ").split() if is_name else [text.strip()]:
                yield line, word, kind is Name.Function
        line += text.count("\n")


def _is_any(kind: tuple[str, ...], *families: tuple[str, ...]) -> bool:
    return any(kind[: len(family)] == family for family in families)
