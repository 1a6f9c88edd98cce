"""LeetCode's common conditions. Each phrase must cover a whole line."""

import re
from itertools import combinations

from judge.inputs.draft.conditions.reader import POSITIVE, TRIMMED, WORDS, Condition, Phrase, Reader
from judge.inputs.draft.names import NAME, TERM

_OPENING = re.compile(
    r"(?i)(?:note: )?(?:it(?: is|'s) guaranteed|you (?:may|can) assume|you are guaranteed"
    r"|(?:the )?(?:inputs?|tests?(?: ?cases| data)?) (?:is|are|will be) generated (?:such|so))"
    r"(?: that)? "
)
_T = f"({TERM})"
_TERMS = rf"({TERM}(?:(?:, (?:and )?| and ){TERM})*)"
_IS = r"(?:is|are|will be)(?: guaranteed to be)?"
_ITEMS = r"(?:values?|integers?|elements?|numbers?|characters?|letters?|strings?|IDs?)"
_ALL = r"(?:(?:All|Each|Every)(?: of)? )?(?:[Tt]he )?"
_HAS_NO = r"(?:(?:do|does|will) ?n[o']t|cannot) (?:contain|have)(?: any)?|(?:has|have|contains?) no"
_UNIQUE = r"(?:pairwise )?(?:unique|distinct)"
_ORDER = r"(?:ascending|increasing|non-decreasing) order"
_RISING = rf"(?:sorted )?in (?:an? )?(strictly )?{_ORDER}"
_VALUE = r"""(?:['"].['"]|-?\d+)"""
_VALUES = rf"({_VALUE}(?:(?:,? and |, ){_VALUE})*)"
_NUMBERS = {"one": 1, "two": 2, "three": 3, "once": 1, "twice": 2, "three times": 3}
_NUMBER = r"(one|two|three|\d{1,6})"
_HOW_MANY = rf"(exactly|only|at least|at most) {_NUMBER}"
_TIMES = "(once|twice|three times)"
_AT_MOST = (
    r"(?:does not exceed|will not exceed|is at most|is (?:smaller|less) than or equal(?: to)?)"
)
_BOUND = r"([\w *^+-]+)"


def read_english(reader: Reader, line: str) -> list[Condition]:
    opening = _OPENING.match(line)
    return reader.read(line[opening.end() if opening else 0 :].removesuffix("."), _PHRASES)


def _count(reader: Reader, term: str | None, how: str, number: str, listed: str) -> None:
    times, how = _NUMBERS.get(number) or int(number), how.lower()
    reader.count(
        term, listed, 0 if how == "at most" else times, None if how == "at least" else times
    )


def _sorted_by(reader: Reader, column: str, strictly: str | None) -> None:
    reader.holds("sorted", column)
    if strictly:
        reader.holds("distinct", column)


def _sorted_both_ways(reader: Reader, term: str) -> None:
    reader.holds_of_rows("rows sorted", term)
    reader.holds_of_rows("columns sorted", term)


def _unequal(reader: Reader, terms: str) -> None:
    names = reader.named(terms)
    if any(reader.names.kind(one) is list for one in names):
        raise ValueError(terms)  # it may be about the items of each
    for first, second in combinations(names, 2):
        reader.formula(f"{first} != {second}")


def _each_formula(reader: Reader, text: str) -> None:
    for part in text.split(" and "):
        reader.formula(part)


def _distinct_column(reader: Reader, term: str) -> None:
    if not all(re.search(r"\[\]\[\d+\]$", one) for one in reader.named(term)):
        raise ValueError(term)
    reader.holds("distinct", term)


def _singles(reader: Reader, term: str | None, times: str, singles: str) -> None:
    [name] = [term] if term and reader.names.knows(term) else reader.names.having(list)
    reader.holds("singles", name, _NUMBERS[times], _NUMBERS[singles])


def _brackets(reader: Reader, term: str | None = None) -> None:
    reader.holds("balanced", ", ".join(reader.strings(term)))


_PHRASES: list[Phrase] = [
    # Patterns
    (
        rf"{_TERMS} (?:{_HAS_NO}) leading (?:zeros?|zeroes|0's)"
        r"(?:,? except(?: for)?(?: the)?(?: number)? (?:zero|0) itself)?",
        Reader.no_leading_zeros,
    ),
    (
        rf"{_TERMS} represents? (?:a positive integer|positive integers)",
        lambda r, terms: r.pattern(terms, POSITIVE),
    ),
    (
        rf"(?:{_TERMS} (?:{_HAS_NO})|There are no) leading (?:or|and) trailing spaces"
        rf"(?: in {_TERMS})?",
        lambda r, before, after: r.spacing(before or after, TRIMMED),
    ),
    (rf"{_T} does not (?:begin|start) or end with a space", lambda r, t: r.spacing(t, TRIMMED)),
    (
        rf"{_ALL}(?:two consecutive )?(?:[Ww]ords|tokens)(?: (?:in|of) {_TERMS})? {_IS} "
        rf"separated by (?:a single space|single spaces|exactly one space)(?: in {_TERMS})?",
        lambda r, before, after: r.spacing(before or after, WORDS),
    ),
    (
        r"[Tt]here is (?:a |only )?(?:single|one) space between (?:consecutive|2|two) words"
        rf"(?: (?:of|in) {_TERMS})?",
        lambda r, terms: r.spacing(terms, WORDS),
    ),
    (rf"{_T} contains no two consecutive spaces", lambda r, t: r.spacing(t, WORDS)),
    (
        rf"(?:There {_IS} at least one word in {_T}|{_T} contains at least one word)",
        lambda r, first, second: r.spacing(first or second, " *[^ ].*"),
    ),
    (
        rf"{_TERMS} {_IS} (?:valid times? )?in the format \"?((?i:hh:mm(?::ss)?))\"?",
        Reader.format,
    ),
    (r"All the [\w ]+ follow the \"?(HH:MM)\"? format", lambda r, name: r.format(None, name)),
    (rf"{_ALL}(?:given )?{_T} is a valid (IPv4) address", Reader.format),
    (
        r"(?:The given dates are valid dates|\w+ represents a (?:valid )?(?:Gregorian )?calendar"
        r" date) between (?:the years |Jan 1st, )(\d{4}) and (?:Dec 31st, )?(\d{4})"
        r"(?: \(both inclusive\))?",
        Reader.dates,
    ),
    # Counts
    (
        rf"There {_IS} {_HOW_MANY} (?:of each character )?{_VALUES}(?: cells?| characters?)? "
        rf"in (?:the )?{_T}",
        lambda r, how, number, listed, term: _count(r, term, how, number, listed),
    ),
    (rf"(?:The )?{_T} (?:contains|has) {_HOW_MANY} {_VALUES}(?: cells?| characters?)?", _count),
    (
        rf"(Exactly|At least|At most) {_NUMBER} of the cells is equal to {_VALUES}",
        lambda r, *words: _count(r, None, *words),
    ),
    (
        rf"There is at least one element i where ({NAME})\[i\] == ({_VALUE})",
        lambda r, term, value: r.count(term, value, 1, None),
    ),
    (
        rf"The number of (\d)'s in the {_T} is in the range \[(\d+), (\d+)\]",
        lambda r, value, term, low, high: r.count(term, value, int(low), int(high)),
    ),
    # Between two parameters
    (
        rf"{_ALL}(?:{_ITEMS} (?:of|in) )?{_T} (?:{_IS}|exists?|(?:also |is guaranteed to )?appears?"
        rf"|is an integer) (?:in|from) (?:the )?(?:array |list )?{_T}(?: array)?",
        Reader.is_among,
    ),
    (
        rf"{_T} (?:is not|will not be) in (?:the )?(?:array |list )?{_T}",
        lambda r, one, some: r.is_among(one, some, negated=True),
    ),
    (rf"No \w+ is present in both {_T} and {_T}", lambda r, *t: r.relates("disjoint", *t)),
    (rf"{_T} is an? (?:anagram|permutation) of {_T}", lambda r, *t: r.relates("anagram", *t)),
    (
        rf"{_T} (?:is|appears as) a subsequence (?:of|in) {_T}",
        lambda r, *t: r.relates("subsequence", *t),
    ),
    (rf"{_TERMS} are (?:not equal|{_UNIQUE})", _unequal),
    # Of one parameter
    (rf"{_ALL}(?:characters|letters) (?:of|in) {_T} are {_UNIQUE}", Reader.distinct),
    (rf"(?:Each )?{_T} (?:{_HAS_NO}) repeated (?:characters|letters)", Reader.distinct),
    (rf"a string {_T} (?:consisting of|containing|of) distinct [\w ]+", Reader.distinct),
    (rf"Each character occurs at most once in {_T}", Reader.distinct),
    (rf"{_ALL}(?:values of )?{_T}(?: time)? {_IS} {_UNIQUE}", _distinct_column),
    (rf"{TERM} is sorted by {_T} {_RISING}", _sorted_by),
    (rf"{_T} {_IS} {_RISING}", _sorted_by),
    (
        rf"{_ALL}{_ITEMS} in each (row|column) are sorted in {_ORDER}",
        lambda r, way: r.holds_of_rows(f"{way}s sorted", None),
    ),
    (
        rf"All the rows and columns of {_T} {_IS} sorted in {_ORDER}",
        _sorted_both_ways,
    ),
    (
        rf"{_T} is (?:sorted and rotated between 1 and n times|an ascending array that is possibly"
        r" rotated|guaranteed to be rotated at some pivot)",
        lambda r, term: r.holds("rotated", term),
    ),
    (
        rf"(?:{_T} {_IS} a mountain array|an? (?:integer )?mountain array {_T}(?: of length n)?)",
        lambda r, first, second: r.holds("mountain", first or second),
    ),
    (rf"{_T} is a palindrome", lambda r, term: r.holds("palindrome", term)),
    (rf"{_T} {_IS} a (?:balanced|valid) parentheses string", _brackets),
    (rf"a (?:balanced|valid) parentheses string {_T}", _brackets),
    (r"(?:all parentheses are balanced|parentheses expression s is a VPS)", _brackets),
    (
        rf"(?:{_T} is a prime(?: number)?|an array {_T} consisting of n prime integers)",
        lambda r, first, second: r.holds("primes", first or second),
    ),
    (
        rf"{_T} contains at least two different {_ITEMS}",
        lambda r, term: r.holds("varied", term),
    ),
    (
        rf"Each {_ITEMS} in {_T} appears (?:either )?once or twice",
        lambda r, term: r.holds("at most times", term, 2),
    ),
    (
        rf"[Ee](?:ach|very) {_ITEMS} (?:in (?:the )?{_T} )?(?:will )?appears? (?:exactly )?"
        rf"{_TIMES},? (?:except for|only) (one|two)"
        rf"(?:(?: {_ITEMS}|,) (?:which appears|will appear)(?: only| exactly)? once)?",
        _singles,
    ),
    # Comparisons, in words and in signs
    (
        rf"(?:Both )?{_TERMS} {_IS} (?:an? )?(even|odd)(?: integers?| numbers?)?",
        lambda r, terms, parity: r.formulas(terms, f"{{}} % 2 == {int(parity == 'odd')}"),
    ),
    (rf"{_T} has an even length", lambda r, term: r.formula(f"{term}.length % 2 == 0")),
    (
        rf"(?:The sum|Sum) of (?:the {_ITEMS} (?:of|in) )?{_T} ({_AT_MOST}|is equal to) {_BOUND}",
        lambda r, term, sign, bound: r.formula(
            f"sum({term}) {'==' if sign == 'is equal to' else '<='} {bound}"
        ),
    ),
    (
        rf"(?:The sum|Sum) of {_T} is divisible by {_T}",
        lambda r, term, divisor: r.formula(f"sum({term}) % {divisor} == 0"),
    ),
    (
        rf"The total length of all {_ITEMS} in {_T} {_AT_MOST} {_BOUND}",
        lambda r, term, bound: r.formula(f"sum({term}[i].length) <= {bound}"),
    ),
    (rf"{_T} is ({_VALUE})", lambda r, term, value: r.formula(f"{term} == {value}")),
    (
        r"(.+?)(?: for (?:all|each|every|any) (?:valid )?i| for any i > 0 \(0-indexed\))?",
        _each_formula,
    ),
]
