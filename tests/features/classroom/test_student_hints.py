import re

from judge.features.classroom.disclosure import Feedback
from judge.features.classroom.student_hints import student_hint
from judge.model.limits import Limits
from judge.model.messages import Hint
from judge.model.submission import CaseRecord, Details
from judge.model.verdict import Verdict


def test_no_hint_sends_a_student_to_the_spec_or_an_option():
    told = [student_hint(hint()).template for hint in Hint]
    assert not [one for one in told if re.search(r"\.yaml|\bspec\b|`function:|--[a-z]|_PATH", one)]


def test_a_student_gets_the_facts_and_a_teacher_also_the_advice():
    hint = Hint.LAST_DIGITS(got="0.1", wanted="0.11")
    details = Details(Limits(), (CaseRecord("s", Verdict.WA, 0, 0, 0, "", hint),), (), "", ("s",))
    told = Feedback(hints=True).shown(details).first_failure.hint
    assert str(told) == "0.1 and 0.11 differ only in their last digits."
    assert Feedback(sees_all=True).shown(details).first_failure.hint == hint
