"""`submit`, for the hand-ins of a class. Its options are declared in submit.py."""

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec import Struct

from judge.cli.output import Output
from judge.features.classroom.disclosure import Feedback, WhyLevel
from judge.features.classroom.feedback import ClassFeedback
from judge.features.session import Session
from judge.features.submissions.grading import Machines
from judge.features.submissions.hand_ins import Asked, grade_hand_ins, open_coursework
from judge.features.submissions.submitter import Outcome
from judge.model.wording import tr
from judge.report.files import SHEET
from judge.report.hand_ins.as_json import hand_ins_json
from judge.report.hand_ins.pages import FeedbackPages
from judge.report.hand_ins.sheet import student_sheet
from judge.report.hand_ins.sources import export_sources
from judge.report.hand_ins.terminal import print_grades, print_reviews, warn_of
from judge.report.run.terminal import print_heading


class Options(Struct, frozen=True):
    sheet: str | None
    again: bool
    feedback: Path | None
    explain: str | None
    show_hidden: bool
    sources: Path | None

    @property
    def allowed(self) -> Feedback:
        why = {"lines": WhyLevel.LINES, "fix": WhyLevel.FIX}.get(
            self.explain or "", WhyLevel.NOTHING
        )
        return Feedback(True, self.explain != "samples", self.show_hidden, why)


def submit_hand_ins(
    session: Session, output: Output, machines: Machines, words: Sequence[str], options: Options
) -> list[Outcome]:
    """`words` are the problems, and then the zip or the folder."""
    asked, path = [Asked.of(word) for word in words[:-1]], Path(words[-1])
    for folder in filter(None, [options.feedback, options.sources]):
        if folder.resolve().is_relative_to(path.resolve()):
            raise click.UsageError(
                tr("{folder} is among the hand-ins. Choose a folder outside them.", folder=folder)
            )
    quiet = output.as_json or options.sheet == "-"
    with open_coursework(session, asked, path) as work:
        pages = FeedbackPages(options.feedback, work) if options.feedback else None
        if options.sources:
            export_sources(options.sources, work.hand_ins, list(work.submitters))
            output.progress.clear()
            output.wrote(options.sources)
        grades = []
        for one in grade_hand_ins(machines, work, again=options.again):
            grades.append(one)
            output.progress(one.hand_in.student.label, len(grades), len(work.hand_ins.students))
        output.progress.clear()
        if not quiet:
            for submitter in work.submitters.values():
                print_heading(submitter.problem, submitter.suite)
            click.echo()
            print_grades(work, grades)
        if options.sheet == "-":
            click.echo(student_sheet(work, grades), nl=False)
            warn_of(work.hand_ins.not_placed)  # They have no row.
        elif options.sheet:
            SHEET.save(Path(options.sheet), student_sheet(work, grades))
        feedback = None
        if pages:
            pages.write(feedback := ClassFeedback(work, grades, options.allowed, output.progress))
            output.progress.clear()
            if not quiet:
                print_reviews(feedback.reviews)
            warn_of(feedback.unexplained)
            output.wrote(pages.students)
            output.wrote(pages.teacher)
        if output.as_json:
            output.json(hand_ins_json(work, grades, feedback))
    return [outcome for one in grades for outcome in one.outcomes.values()]
