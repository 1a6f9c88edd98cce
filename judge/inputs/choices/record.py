"""What a validator reads: its sites, and the tokens of one input."""

from typing import Literal

from msgspec import Struct

from judge.inputs.shrink.best import ONE_BY_ONE


class Site(Struct, frozen=True):
    """One read in the validator's source. For a text, the bounds are those of its length."""

    name: str
    line: int
    kind: Literal["integer", "real", "text", "more"]  # "more" is the answer to eof() or eoln()
    role: Literal["item", "setting", "size"]  # a setting is read once for each test
    least: int
    greatest: int
    counts: tuple[int, ...]  # the sites that are read more often when this one is greater
    is_outer: bool  # it counts things that have sizes of their own, such as tests
    is_open_loop: bool  # a terminator or the end of the input ends its loop, not a count
    has_free_length: bool
    is_graph: bool
    has_rules: bool = False  # a check after the read rejects many values
    letters: str = ""  # that a text is made of
    example_letters: str = ""  # that it has in the examples
    words: tuple[str, ...] = ()  # if a text is one of a few, such as the name of an operation
    partner: int = -1  # the site that is chosen with this one, such as an edge's other end


class Token(Struct, frozen=True, array_like=True, gc=False):
    site: int
    number: int  # a text's length; a real's digits without the point
    least: int
    greatest: int
    start: int
    end: int


class Record(Struct, frozen=True):
    data: bytes
    sites: tuple[Site, ...]
    tokens: list[Token]
    is_whole: bool  # otherwise it has only the first tokens

    def text(self, index: int) -> bytes:
        return self.data[self.tokens[index].start : self.tokens[index].end]

    def site_of(self, index: int) -> Site:
        return self.sites[self.tokens[index].site]

    def has_whole_lines(self) -> bool:
        """Returns whether the validator reads whole lines, which shows us little of the input."""
        if all(site.kind != "text" for site in self.sites):
            return False
        return any(b" " in self.text(at) for at in range(min(len(self.tokens), ONE_BY_ONE)))
