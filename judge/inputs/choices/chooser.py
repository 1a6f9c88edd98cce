"""Talks to a validator that was built with our testlib.h."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.inputs.choices.record import Record, Site, Token
from judge.inputs.choices.requests import Base, Request, encoded_text
from judge.inputs.replies import read_replies

# Standard input to standard output. After a crash or a time-out it returns what was written so far.
RunProgram = Callable[[bytes], bytes]

_MOST_TOKENS = 50_000
_MOST_EXAMPLES = 8
_MOST_EXAMPLE_BYTES = 20_000


class Drawn(Struct, frozen=True):
    data: bytes
    is_at_bounds: bool
    greatest: tuple[int, ...]  # by site: its greatest magnitude or length in this input
    reads: tuple[int, ...]  # by site


class _Reply(Struct):
    length: int
    is_valid: bool = False
    is_at_bounds: bool = False
    greatest: tuple[int, ...] = ()
    reads: tuple[int, ...] = ()
    sites: tuple[Site, ...] = ()
    tokens: list[Token] = []


class Learnt(Struct, frozen=True):
    sites: tuple[Site, ...]
    opening: bytes  # of every run: the rules of each site, and the examples


class Chooser(Struct, frozen=True):
    """What it makes passed the validator only under our header: check it with the real one."""

    run: RunProgram
    sites: tuple[Site, ...]
    opening: bytes

    def make(self, requests: Sequence[Request]) -> list[Drawn | None]:
        """None where no valid input was found. One run serves all the requests."""
        output = self.run(self.opening + b"".join(one.encoded() for one in requests))
        made = [
            Drawn(data, reply.is_at_bounds, reply.greatest, reply.reads) if reply.is_valid else None
            for reply, data in read_replies(output, _Reply)
        ]
        return made + [None] * (sum(not isinstance(one, Base) for one in requests) - len(made))

    def limited(self, index: int, greatest: int) -> "Chooser":
        """Returns one that chooses no more than `greatest` for that site. It still records more."""
        sites = list(self.sites)
        sites[index] = replace(sites[index], greatest=greatest)
        return Chooser(self.run, tuple(sites), self.opening + b"limit %d %d " % (index, greatest))

    def record(self, data: bytes) -> Record | None:
        return self.records([data])[0]

    def records(self, inputs: Sequence[bytes]) -> list[Record | None]:
        """Of a long input only the first tokens, which is enough to cut it short."""
        requests = (Base(data).encoded() + b"record %d " % _MOST_TOKENS for data in inputs)
        replies = read_replies(self.run(self.opening + b"".join(requests)), _Reply)
        records = [
            Record(data, reply.sites, reply.tokens, len(reply.tokens) < _MOST_TOKENS)
            if reply.is_valid
            else None
            for data, (reply, _) in zip(inputs, replies, strict=False)
        ]
        return records + [None] * (len(inputs) - len(records))


def learn(run: RunProgram, examples: Sequence[bytes] = ()) -> Learnt | None:
    """Examples are valid inputs. They show what a validator leaves unsaid, such as an alphabet.

    None if the validator crashes or hangs on the values that it is given.
    """
    short = [data for data in examples if len(data) <= _MOST_EXAMPLE_BYTES][:_MOST_EXAMPLES]
    shown = b"".join(b"example " + encoded_text(data) for data in short)
    for reply, learnt in read_replies(run(shown + b"learn "), _Reply):
        return Learnt(reply.sites, b"sites " + learnt + shown)
    return None
