"""Writes a page for each student, and one for the teacher. They need no other file or script."""

from pathlib import Path

from judge.features.classroom.feedback import ClassFeedback
from judge.features.submissions.hand_ins import Coursework
from judge.report.files import PAGE
from judge.report.hand_ins.file_names import distinct_names
from judge.report.html.listing import listing
from judge.report.html.markup import VERDICT_NAMES
from judge.report.html.page import report_environment
from judge.report.points import score


class FeedbackPages:
    """The students' pages have a folder of their own, which the teacher can hand on as it is."""

    def __init__(self, folder: Path, work: Coursework) -> None:
        """Refuses at once if a page would replace a file that is not ours."""
        students = [one.student for one in work.hand_ins.students]
        names = distinct_names(one.label for one in students)
        self.students = folder / "students"
        self.teacher = folder / "teacher.html"
        self._paths = {
            student: self.students / f"{name}.html"
            for student, name in zip(students, names, strict=True)
        }
        self._work = work
        for path in self.teacher, *self._paths.values():
            PAGE.require_free(path)
        self.students.mkdir(parents=True, exist_ok=True)

    def write(self, feedback: ClassFeedback) -> None:
        """Writes each page as soon as it is ready, so that an interruption keeps those before."""
        _save(self.teacher, "teacher.html", reviews=feedback.reviews, hand_ins=self._work.hand_ins)
        for grades, remarks in feedback.for_each_student():
            hand_in = grades.hand_in
            _save(self._paths[hand_in.student], "student.html", hand_in=hand_in, remarks=remarks)


def _save(path: Path, name: str, **values: object) -> None:
    template = report_environment("judge.report.hand_ins").get_template(name)
    page = template.render(listing=listing, score=score, verdict_names=VERDICT_NAMES, **values)
    PAGE.save(path, page.encode(errors="backslashreplace"))
