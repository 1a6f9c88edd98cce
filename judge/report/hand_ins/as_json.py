from collections.abc import Mapping, Sequence

from judge.features.classroom.feedback import ClassFeedback
from judge.features.classroom.mistakes import Mistake
from judge.features.submissions.hand_ins import Coursework, StudentGrades
from judge.model.result import Excerpt
from judge.model.wording import Wording
from judge.report.as_json import Json
from judge.report.submissions.grades import outcomes_json


def hand_ins_json(
    work: Coursework, grades: Sequence[StudentGrades], feedback: ClassFeedback | None
) -> Json:
    problems: dict[str, Json] = {
        name: {"name": name, "problem": one.problem.slug} for name, one in work.submitters.items()
    }
    for review in feedback.reviews if feedback else ():
        problems[review.name] |= {
            "mistakes": list(map(_mistake, review.mistakes.groups)),
            "same": [[one.name for one in same] for same in review.same],
        }
    return {
        "problems": list(problems.values()),
        "students": [_student(work, one) for one in grades],
        "not_placed": _files(work.hand_ins.not_placed),
        "not_explained": _files(feedback.unexplained if feedback else {}),
    }


def _student(work: Coursework, one: StudentGrades) -> Json:
    student = one.hand_in.student
    return {
        "name": student.name,
        "id": student.id,
        "late": student.is_late,
        **outcomes_json(list(one.outcomes.values()), work.history, "solutions"),
        "not_placed": _files(one.hand_in.not_placed),
    }


def _files(reasons: Mapping[str, Wording]) -> list[Json]:
    return [{"name": name, "reason": reason} for name, reason in reasons.items()]


def _mistake(mistake: Mistake) -> Json:
    example, evidence = mistake.example, mistake.example.details.evidence
    return {
        "count": len(mistake.members),
        "solutions": [one.solution.name for one in mistake.members],
        "example": example.solution.name,
        "verdict": example.verdict.value,
        "case": mistake.case or None,
        "input": excerpt_text(evidence.input) if evidence and evidence.input else None,
    }


def excerpt_text(part: Excerpt) -> str:
    return "\n".join([*part.before, part.text or "", *part.after])
