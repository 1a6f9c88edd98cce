"""Gives a function problem the `input:` that its statement's constraints amount to."""

from msgspec.structs import replace

from judge.inputs.draft.describe import NoDraft, describe
from judge.inputs.draft.promises import is_promise
from judge.inputs.draft.statement import with_raised_powers
from judge.model.data import read_data
from judge.model.wording import joined, message
from judge.storage.importers.draft import Draft
from judge.storage.markdown import from_plain_text


def as_pasted(draft: Draft) -> Draft:
    """Makes Markdown of a statement that is plain text."""
    return replace(draft, statement=from_plain_text(draft.statement))


def with_description(draft: Draft, statement: str) -> Draft:
    """Reads `statement`, which is plain text. The draft's own gets any restored powers."""
    if not draft.function:
        return draft
    try:
        found = describe(statement, draft.function, [read_data(case.input) for case in draft.cases])
    except NoDraft as reason:
        note = message(
            "Its input was not described, because {reason}. Write `input:` to use `stress`.",
            reason=reason,
        )
        return replace(draft, notes=(*draft.notes, note))
    remarks = list(found.remarks)
    if found.guesses:
        remarks.append(
            message(
                "Not stated, so taken from the examples: {guesses}.",
                guesses=joined(", ", found.guesses),
            )
        )
    unknown = (line for line in found.format.unchecked if not is_promise(line))
    remarks += (message("Not understood: {line}", line=line) for line in unknown)
    # The spec is a file, so it gets plain English. The notes are shown in the user's language.
    unchecked = list(found.doubts)
    return replace(
        draft,
        statement=with_raised_powers(draft.statement, found.powers),
        input=found.entry | ({"unchecked": unchecked} if unchecked else {}),
        input_format=replace(found.format, unchecked=found.doubts),
        input_remarks=tuple(map(str, remarks)),
        notes=(*draft.notes, *remarks),
    )
