"""The sheet of grades that has a row for each student."""

from collections.abc import Mapping, Sequence

from judge.features.submissions.hand_ins import Coursework, StudentGrades
from judge.model.wording import Wording, in_english, worded
from judge.report.submissions.grades import HEADINGS, csv_sheet, sheet_row

_MOST_NOT_PLACED = 20  # in one cell


@in_english()
def student_sheet(work: Coursework, grades: Sequence[StudentGrades]) -> bytes:
    columns: dict[str, list[object]] = {
        "student": [one.hand_in.student.name for one in grades],
        "id": [one.hand_in.student.id for one in grades],
        "late": [
            {True: "yes", False: "no", None: ""}[one.hand_in.student.is_late] for one in grades
        ],
    }
    has_several = len(work.submitters) > 1
    if has_several:
        columns["solved"] = [one.solved if one.is_complete else None for one in grades]
        if any(submitter.problem.groups for submitter in work.submitters.values()):
            columns["total points"] = [one.points for one in grades]
    for name in work.submitters:
        rows = [sheet_row(one.outcomes[name], work.history) for one in grades]
        for one, row in zip(grades, rows, strict=True):
            if name not in one.hand_in.programs:
                del row["file"]
        for heading in dict.fromkeys([*HEADINGS, *(heading for row in rows for heading in row)]):
            title = f"{name}: {heading}" if has_several else heading
            columns[title] = [row.get(heading) for row in rows]
    columns["not placed"] = [_listed(one.hand_in.not_placed) for one in grades]
    return csv_sheet([list(columns), *zip(*columns.values(), strict=True)])


def _listed(files: Mapping[str, Wording]) -> str:
    parts = [f"{name}: {worded(why)}" for name, why in files.items()]
    more = len(parts) - _MOST_NOT_PLACED
    return "; ".join(parts[:_MOST_NOT_PLACED] + [f"and {more:,} more"] * (more > 0))
