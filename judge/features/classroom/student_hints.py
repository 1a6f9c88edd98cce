"""Words a hint for a student, who can change neither the problem nor the judge's options."""

from msgspec.structs import replace

from judge.model.messages import Hint
from judge.model.submission import Details
from judge.model.wording import Message, Wording, message

_NO_MODULE = message("The module '{text}' is not available where your program is judged.")
_NO_HEADER = message("The header '{name}' is not available where your program is judged.")
_REWORDED = {
    hint.value: reworded.template
    for hint, reworded in {
        Hint.MISSING_MODULE: _NO_MODULE,
        Hint.MODULE_OUT_OF_REACH: _NO_MODULE,
        Hint.MISSING_HEADER: _NO_HEADER,
        Hint.HEADER_DENIED: _NO_HEADER,
        Hint.SANDBOX_DENIED: message(
            "A solution may only use its standard streams, and the files in its working folder."
        ),
        Hint.OTHER_STANDARD: message("It compiles as {name}, which this problem does not use."),
        Hint.LAST_DIGITS: message("{got:.40} and {wanted:.40} differ only in their last digits."),
        Hint.NEARLY: message("The numbers differ only in their last digits."),
        Hint.ITEM_ORDER: message("The items are right but their order differs."),
        Hint.NEVER_CALLED: message("There is no output: nothing calls solution()."),
        Hint.RIVALS: message("Solution has no method {name}."),
        Hint.NEEDS_CLANG: message("A lambda cannot use an array of variable length. Use a vector."),
        Hint.NODE_AS_LIST: message(
            "The function was given a list where it wants a node. Annotate the parameter."
        ),
    }.items()
}


def student_hint(hint: Wording | None) -> Wording | None:
    if isinstance(hint, Message) and hint.template in _REWORDED:
        return replace(hint, template=_REWORDED[hint.template])
    return hint


def with_student_hints(details: Details) -> Details:
    cases = tuple(replace(case, hint=student_hint(case.hint)) for case in details.cases)
    return replace(details, cases=cases)
