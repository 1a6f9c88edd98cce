"""Compares an output with an answer, as bytes and in bounded memory."""

import os
from collections.abc import Iterable
from typing import BinaryIO

from msgspec import Struct

from judge.judging.checks import streams
from judge.judging.checks.numbers import distance, is_close
from judge.model.check import BuiltInCheck, Doctest, Exact, Lines, Tokens, Unchecked
from judge.model.messages import Reason
from judge.model.wording import Wording


class Mismatch(Struct, frozen=True):
    """The offset of the first difference in each text, or None in a text that had ended."""

    expected_at: int | None
    actual_at: int | None
    reason: Wording = ""


def find_mismatch(check: BuiltInCheck, expected: BinaryIO, actual: BinaryIO) -> Mismatch | None:
    if isinstance(check, Unchecked):
        return None
    if isinstance(check, Doctest):
        from judge.judging.checks import doctests

        return Mismatch(0, 0) if doctests.first_difference(check, expected, actual) else None
    differs_at = _first_difference(streams.chunks(expected), streams.chunks(actual))
    if differs_at is None:
        return None
    if isinstance(check, Exact):
        # On Windows, print() and printf write each line end as CRLF.
        as_lf = streams.with_lf(actual)
        if os.linesep == "\r\n" and _first_difference(streams.chunks(expected), as_lf) is None:
            return None
        return Mismatch(differs_at, differs_at)
    if isinstance(check, Lines):
        mismatch = _compare_lines(expected, actual)
        if not (mismatch and check.joinable):
            return mismatch
        if _first_difference(streams.joined_lines(expected), streams.joined_lines(actual)) is None:
            return None
        token = _compare_tokens(Tokens(), expected, actual)
        return token if token and None not in (token.expected_at, token.actual_at) else mismatch
    if isinstance(check, Tokens):
        return _compare_tokens(check, expected, actual)
    from judge.judging.checks.values import first_difference

    offsets = first_difference(expected, actual, check)
    return Mismatch(*offsets) if offsets else None


def _first_difference(expected: Iterable[bytes], actual: Iterable[bytes]) -> int | None:
    offset = 0
    for want, got in streams.aligned(expected, actual):
        if want != got:
            return offset + streams.common_prefix(want, got)
        offset += len(want)
    return None


def _compare_lines(expected: BinaryIO, actual: BinaryIO) -> Mismatch | None:
    line, column = 1, 0
    trimmed = streams.without_trailing_blanks
    for want, got in streams.aligned(trimmed(expected), trimmed(actual)):
        if not (want and got):  # one has ended: the other may only have empty lines left
            rest = want or got
            agreed, differs = rest[: len(rest) - len(rest.lstrip(b"\n"))], bool(rest.strip(b"\n"))
        else:
            differs = want != got
            agreed = want[: streams.common_prefix(want, got)] if differs else want
        line += agreed.count(b"\n")
        column = len(agreed.rpartition(b"\n")[2]) + (0 if b"\n" in agreed else column)
        if differs:
            starts = (streams.offset_of_line(file, line) for file in (expected, actual))
            expected_at, actual_at = (None if start is None else start + column for start in starts)
            return Mismatch(expected_at, actual_at)
    return None


def _compare_tokens(check: Tokens, expected: BinaryIO, actual: BinaryIO) -> Mismatch | None:
    def at_token(index: int, reason: Wording = "") -> Mismatch:
        offsets = streams.offset_of_token(expected, index), streams.offset_of_token(actual, index)
        return Mismatch(*offsets, reason)

    lower, passed = not check.case_sensitive, 0
    batches = streams.tokens(expected, lower=lower), streams.tokens(actual, lower=lower)
    for wanted, gotten in streams.aligned(*batches):
        if not (wanted and gotten):
            return at_token(passed)
        if wanted != gotten:
            for index, (want, got) in enumerate(zip(wanted, gotten, strict=True), passed):
                if want != got and not (check.tolerance and is_close(want, got, check.tolerance)):
                    return at_token(index, distance(want, got) if check.tolerance else "")
        passed += len(wanted)

    if check.space_sensitive:
        passed = 0
        for want, got in streams.aligned(streams.spacing(expected), streams.spacing(actual)):
            if want != got:
                passed += want.count(b"x", 0, streams.common_prefix(want, got))
                return at_token(max(0, passed - 1), Reason.WHITESPACE())
            passed += want.count(b"x")
    return None
