"""Puts a claim into one sentence."""

from judge.analysis.conditions.claims import Claim
from judge.analysis.conditions.facts import ANSWER, Fact
from judge.model.wording import Message, message


def sentence(claim: Claim) -> Message:
    if len(claim.facts) == 1:
        fact = _clause(claim.facts[0])
        if claim.is_exact:
            return message("It fails exactly when {fact}.", fact=fact)
        return message("It fails only when {fact}.", fact=fact)
    first, second = map(_clause, claim.facts)
    if claim.is_exact:
        return message("It fails exactly when {first}, and {second}.", first=first, second=second)
    return message("It fails only when {first}, and {second}.", first=first, second=second)


def _clause(fact: Fact) -> Message:
    name = message("the answer") if fact.name == ANSWER else f"`{fact.name}`"
    text = fact.other
    other = f"{text:,}" if isinstance(text, int) else f"`{text}`"
    clauses = {
        "is": message("{name} is {other}", name=name, other=other),
        "is_text": message("{name} is `{text}`", name=name, text=text),
        "at_least": message("{name} is at least {other}", name=name, other=other),
        "at_most": message("{name} is at most {other}", name=name, other=other),
        "negative": message("{name} is negative", name=name),
        "positive": message("{name} is positive", name=name),
        "odd": message("{name} is odd", name=name),
        "even": message("{name} is even", name=name),
        "huge": message("{name} reaches 2^{other} in size", name=name, other=other),
        "equal": message("{name} equals {other}", name=name, other=other),
        "unequal": message("{name} differs from {other}", name=name, other=other),
        "less": message("{name} is less than {other}", name=name, other=other),
        "not_less": message("{name} is at least {other}", name=name, other=other),
        "all_negative": message("all values of {name} are negative", name=name),
        "none_positive": message("no value of {name} is positive", name=name),
        "some_negative": message("some value of {name} is negative", name=name),
        "all_are": message("all values of {name} are {other}", name=name, other=other),
        "has": message("some value of {name} is {other}", name=name, other=other),
        "some_huge": message(
            "some value of {name} reaches 2^{other} in size", name=name, other=other
        ),
        "huge_sum": message("the sum of {name} reaches 2^{other} in size", name=name, other=other),
        "ascending": message("{name} is in ascending order", name=name),
        "descending": message("{name} is in descending order", name=name),
        "unsorted": message("{name} is not in ascending order", name=name),
        "greatest_first": message("the first value of {name} is its greatest", name=name),
        "greatest_last": message("the last value of {name} is its greatest", name=name),
        "least_first": message("the first value of {name} is its least", name=name),
        "least_last": message("the last value of {name} is its least", name=name),
        "all_equal": message("all values of {name} are equal", name=name),
        "two_equal": message("two values of {name} are equal", name=name),
        "equal_neighbours": message("two adjacent values of {name} are equal", name=name),
        "has_capital": message("{name} has a capital letter", name=name),
        "has_text": message("{name} contains `{text}`", name=name, text=text),
        "one_letter": message("all characters of {name} are the same", name=name),
        "palindrome": message("{name} is a palindrome", name=name),
        "letter_twice": message("a character occurs twice in {name}", name=name),
        "double_letter": message("two adjacent characters of {name} are the same", name=name),
        "above_all": message("{name} is above every value of {other}", name=name, other=other),
        "below_all": message("{name} is below every value of {other}", name=name, other=other),
        "among": message("{name} occurs in {other}", name=name, other=other),
        "not_among": message("{name} does not occur in {other}", name=name, other=other),
        "equal_in_row": message("{name} equals {other} in some row", name=name, other=other),
        "greater_in_row": message("{name} is above {other} in some row", name=name, other=other),
        "less_in_row": message("{name} is below {other} in some row", name=name, other=other),
        "equal_rows": message("two rows have the same {name} and {other}", name=name, other=other),
        "share_value": message(
            "some value occurs in both {name} and {other}", name=name, other=other
        ),
    }
    return clauses[fact.kind]
