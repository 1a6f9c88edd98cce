from collections.abc import Mapping, Sequence

import click

from judge.features.classroom.feedback import Review
from judge.features.classroom.mistakes import Mistake
from judge.features.submissions.grading import NotJudged
from judge.features.submissions.hand_ins import Coursework, StudentGrades
from judge.features.submissions.submitter import Outcome, Recorded
from judge.model.wording import Wording, tr, worded
from judge.report.hand_ins.as_json import excerpt_text
from judge.report.points import score
from judge.report.terminal import text
from judge.report.terminal.errors import print_warning

_NAME_CELLS, _INPUT_CELLS = 32, 50
_MOST_LISTED = 5  # of one student's files, and of one problem's groups


def print_grades(work: Coursework, grades: Sequence[StudentGrades]) -> None:
    rows = [["", *map(text.bold, map(text.visible, work.submitters)), ""]]
    for one in grades:
        student = one.hand_in.student
        late = click.style(tr("late"), fg="yellow") if student.is_late else ""
        name = text.clipped(text.visible(student.label), _NAME_CELLS)
        rows.append([name, *map(_grade, one.outcomes.values()), late])
    for line in text.aligned(rows):
        click.echo(f"  {line}".rstrip())
    click.echo()
    for name in work.submitters:
        outcomes = [one.outcomes[name] for one in grades if name in one.hand_in.programs]
        verdicts = [
            one.submission.verdict if isinstance(one, Recorded) else None for one in outcomes
        ]
        text.say(f"{name}  {text.verdict_totals(verdicts)}")
    _print_left_out(work, grades)


def _grade(outcome: Outcome) -> str:
    if isinstance(outcome, NotJudged):
        return text.dim("--")
    one = outcome.submission
    return f"{text.badge(one.verdict)} {score(one.points, one.max_points)}".rstrip()


def _print_left_out(work: Coursework, grades: Sequence[StudentGrades]) -> None:
    if work.hand_ins.not_placed or any(one.hand_in.not_placed for one in grades):
        click.echo("\n" + text.bold(tr("Files that were not placed")))
    _print_files("", work.hand_ins.not_placed)
    for one in grades:
        _print_files(f"{one.hand_in.student.label}/", one.hand_in.not_placed, _MOST_LISTED)
    for one in grades:
        for name, outcome in one.outcomes.items():
            if isinstance(outcome, NotJudged) and name in one.hand_in.programs:
                warn_of({outcome.name: tr("not judged: {reason}", reason=outcome.reason)})


def _print_files(folder: str, files: Mapping[str, Wording], most: int | None = None) -> None:
    for name, why in list(files.items())[:most]:
        text.say(f"{folder}{name}: {worded(why)}", 2)
    _print_more(len(files) - (most or len(files)))


def warn_of(reasons: Mapping[str, Wording]) -> None:
    for name, why in reasons.items():
        print_warning(text.visible(f"{name}: {worded(why)}"))


def print_reviews(reviews: Sequence[Review]) -> None:
    for review in reviews:
        _print_review(review)


def _print_review(review: Review) -> None:
    if groups := review.mistakes.groups:
        click.echo("\n" + text.bold(text.visible(tr("Mistakes in {name}", name=review.name))))
        for line in text.aligned(map(_mistake_row, groups[:_MOST_LISTED]), right=[0]):
            click.echo(f"  {line}")
        _print_more(len(groups) - _MOST_LISTED)
    if why := review.mistakes.unsearched:
        text.say(tr("No small inputs were looked for: {why}", why=why), 2, dim=True)
    if review.same:
        heading = tr("The same in {name}, apart from names, comments and layout", name=review.name)
        click.echo("\n" + text.bold(text.visible(heading)))
        for same in review.same[:_MOST_LISTED]:
            text.say_wrapped(", ".join(text.visible(one.name) for one in same), 2)
        _print_more(len(review.same) - _MOST_LISTED)


def _mistake_row(mistake: Mistake) -> list[str]:
    example, evidence = mistake.example, mistake.example.details.evidence
    input = evidence.input if evidence and mistake.is_small else None
    where = text.visible(excerpt_text(input) if input else mistake.case)
    return [
        f"{len(mistake.members):,}",
        text.badge(example.verdict),
        text.clipped(where, _INPUT_CELLS),
        text.dim(text.visible(example.solution.name)),
    ]


def _print_more(count: int) -> None:
    if count > 0:
        text.say(tr("and {count:,} more", count=count), 2, dim=True)
