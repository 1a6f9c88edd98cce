"""Reports what `submit`'s search did."""

from judge.features.submissions.searching import Searched
from judge.model.wording import first_line, tr
from judge.report.as_json import Json
from judge.report.terminal import text


def print_search(search: Searched | None) -> None:
    if not search:
        return
    if not (finding := search.finding):
        fault = tr("No search could be made: {reason}", reason=first_line(search.fault))
        text.say_wrapped(fault, indent=4, fg="yellow")
        return
    from judge.report.stress import print_shrunk, print_worst
    from judge.report.undefined import print_undefined

    runs = text.counted(finding.runs, "run")
    text.say_wrapped(
        tr(
            "It passed the other cases. A search found this one within {runs} and added it.",
            runs=runs,
        )
        if search.failure
        else tr("A search found no certain failure in {runs}.", runs=runs)
        if finding.failure
        else tr("A search found no failure in {runs}.", runs=runs),
        indent=4,
        dim=True,
    )
    if search.failure:
        print_worst(finding)
    elif finding.failure:
        print_shrunk(finding)
    print_undefined(finding)


def search_json(search: Searched | None) -> Json | None:
    if not (search and search.finding):
        return None
    input = text.decoded(search.failure.case.input) if search.failure else None
    from judge.report.stress import finding_json

    finding = search.finding
    return {
        "runs": finding.runs,
        "found": input is not None,
        "input": input,
        "worst": (search.failure and finding.worst) or None,
        "possible": finding_json(finding) if finding.failure and not search.failure else None,
    }
