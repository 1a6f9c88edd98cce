"""The validators that we write into a package agree with our own checks and our own parser."""

import io
import json
import random
import re
from decimal import Decimal

import pytest
from input_formats import FORMATS, format_of
from msgspec.structs import replace

from judge.inputs.generate.planned import generate
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.parse.render import render
from judge.judging.checks.compare import find_mismatch
from judge.model.check import Exact, JsonValues, Lines, Tokens, Tolerance
from judge.model.spec.plan import Recipe
from judge.storage.icpc.writing.standalone import check_text, check_values, validate_input
from judge.storage.icpc.writing.validators import description, output_validator

NEAR = Tolerance(0.1, 0.01)
WORDS = ["1", "1.0", "1.1", "1.2", "100", "101", "101.0", "a", "A", "nan", "1e999", "1_0"]
GAPS = [" ", " ", "\n", "\n", "  ", " \n", "\r\n", "\n\n", "\t", ""]
SCALARS = [1, 1.0, 1.05, 1.15, 2, 100, 101, True, None, "1"]


def texts(rng):
    words, gaps = rng.choices(WORDS, k=3), rng.choices(GAPS, k=4)
    for _ in range(2):
        yield gaps[3] + "".join(word + gap for word, gap in zip(words, gaps, strict=False))
        changed, pool = rng.choice([(words, WORDS), (gaps, GAPS)])
        changed[rng.randrange(len(changed))] = rng.choice(pool)


def values(rng):
    rows = [rng.choices(SCALARS, k=2) for _ in range(3)]
    outer = rng.choice([list, list, lambda items: [{"a": one} for one in items]])
    for _ in range(2):
        yield json.dumps(outer(rows))
        rng.shuffle(rng.choice([rows, [], *rows]))
        if rng.random() < 0.5:
            rows[0][0] = rng.choice(SCALARS)


@pytest.mark.parametrize(
    "check",
    [
        *(Exact(), Lines(), Lines(joinable=True), Tokens(NEAR)),
        *(
            JsonValues(near, order)
            for near in (None, NEAR)
            for order in ("given", "any", "any-depth")
        ),
    ],
    ids=repr,
)
def test_an_output_gets_our_verdict(check):
    rng, seen = random.Random(1), set()
    comparison, *bounds = output_validator(check).flags
    for _ in range(300):
        answer, output = map(str.encode, (values if isinstance(check, JsonValues) else texts)(rng))
        is_right = not find_mismatch(check, io.BytesIO(answer), io.BytesIO(output))
        if isinstance(check, Exact | Lines):
            found = check_text.is_right(comparison, answer, output)
        else:
            found = check_values.is_right(comparison, answer, output, [*map(Decimal, bounds)])
        assert found == is_right, (answer, output)
        seen.add(is_right)
    assert seen == {True, False}


def corrupted(data, rng):
    parts = re.split(rb"([\s,\[\]]+)", data)
    at, other = rng.randrange(len(parts)), rng.randrange(0, len(parts), 2)
    numbers = [b"0", b"1", b"2", b"-1", b"1.5", b"1000000", b"null"]
    parts[at] = rng.choice([b"", b"\n", parts[other], parts[other], rng.choice(numbers)])
    return b"".join(parts)


def accepts(errors, read, format, data):
    try:
        read(format, data)
    except errors:
        return False
    return True


@pytest.mark.parametrize("name", FORMATS)
def test_an_input_is_valid_where_our_parser_takes_it(name):
    rng, as_text = random.Random(name), replace(format_of(FORMATS[name]), require=())
    errors, seen = (ValueError, TypeError, LookupError, ArithmeticError), set()
    for format in as_text, replace(as_text, arguments=as_text.names):
        described = json.loads(description(format))
        for seed in range(6):
            data = render(format, parse(as_text, generate(Recipe(as_text, "small"), seed)))
            for tried in [data, *(corrupted(data, rng) for _ in range(10))]:
                is_valid = accepts(InvalidInput, parse, format, tried)
                assert accepts(errors, validate_input.validate, described, tried) == is_valid, tried
                seen.add(is_valid)
    assert seen == {True, False}


def test_counting_fields_and_requirements_are_checked():
    fields = "{n: {min: 2, max: 3}, items: {type: list, length: n, min: 0, max: 9}}"
    format = format_of(f"fields: {fields}\nrequire: [\"math.prod(items) != n and 'a'\"]")
    described = json.loads(description(replace(format, arguments=("items",))))
    verdicts = [
        accepts(ValueError, validate_input.validate, described, data)
        for data in (b"[1, 3]", b"[1, 2]", b"[4]")
    ]
    assert verdicts == [True, False, False]
