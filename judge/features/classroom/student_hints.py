"""Words a hint for a student, who can change neither the problem nor the judge's options."""

from msgspec.structs import replace

from judge.model.messages import Hint, Kind
from judge.model.submission import Details
from judge.model.wording import Message, Wording


class StudentHint(Kind):
    """Each takes the place of the `Hint` of the same name, and gets its arguments."""

    MISSING_MODULE = "The module '{text}' is not available where your program is judged."
    MODULE_OUT_OF_REACH = MISSING_MODULE
    MISSING_HEADER = "The header '{name}' is not available where your program is judged."
    HEADER_DENIED = MISSING_HEADER
    SANDBOX_DENIED = (
        "A solution may only use its standard streams, and the files in its working folder."
    )
    OTHER_STANDARD = "It compiles as {name}, which this problem does not use."
    LAST_DIGITS = "{got:.40} and {wanted:.40} differ only in their last digits."
    NEARLY = "The numbers differ only in their last digits."
    ITEM_ORDER = "The items are right but their order differs."
    NEVER_CALLED = "There is no output: nothing calls solution()."
    RIVALS = "Solution has no method {name}."
    NEEDS_CLANG = "A lambda cannot use an array of variable length. Use a vector."
    NODE_AS_LIST = "The function was given a list where it wants a node. Annotate the parameter."


_REWORDED = {Hint[name].value: own.value for name, own in StudentHint.__members__.items()}


def student_hint(hint: Wording | None) -> Wording | None:
    if isinstance(hint, Message) and hint.template in _REWORDED:
        return replace(hint, template=_REWORDED[hint.template])
    return hint


def with_student_hints(details: Details) -> Details:
    cases = tuple(replace(case, hint=student_hint(case.hint)) for case in details.cases)
    return replace(details, cases=cases)
