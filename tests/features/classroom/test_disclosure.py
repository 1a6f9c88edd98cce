from functools import partial

import pytest
from msgspec.structs import replace

from judge.features.classroom.disclosure import Feedback
from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.judging.programs import Judge
from judge.model.check import Doctest
from judge.model.doctests import Calls, Function
from judge.model.limits import Limits
from judge.model.messages import Hint
from judge.model.problem import Problem
from judge.model.result import Excerpt, GroupGrade
from judge.model.source import Solution
from judge.model.submission import CaseRecord, Details, Evidence
from judge.model.verdict import Verdict

QUOTING = Hint.FLOAT(got="secret", wanted="secret")


def failed(name, verdict, hint=QUOTING):
    cases = (CaseRecord(name, Verdict(verdict), 1.5, 1.5, 9, "secret", hint),)
    evidence = Evidence(name, *[Excerpt(1, "secret")] * 3)
    return Details(Limits(), cases, (), "secret", ("sample-1",), evidence)


@pytest.mark.parametrize("verdict", ["WA", "RE", "TLE", "MLE", "OLE", "JE"])
def test_of_a_hidden_case_only_the_verdict_is_left(verdict):
    shown = Feedback(hints=True, counterexamples=True).shown(failed("secret", verdict))
    assert shown.first_failure == CaseRecord("#1", Verdict(verdict), 0, 0, 0)
    assert "secret" not in repr(shown)


def test_our_own_failure_is_hidden_even_on_a_sample():
    assert "secret" not in repr(Feedback(hints=True).shown(failed("sample-1", "JE")))


def test_a_sample_and_a_compiler_are_shown():
    sample = failed("sample-1", "WA")
    assert Feedback(hints=True).shown(sample) == sample
    compiled = Feedback().shown(failed("hidden", "CE"))
    assert (compiled.first_failure.name, compiled.error_output) == ("#1", "secret")


@pytest.mark.parametrize("name", ["sample-1", "hidden"])
def test_a_hint_that_quotes_nothing_is_the_teachers_choice(name):
    details = failed(name, "WA", Hint.LETTER_CASE())
    assert Feedback(hints=True).shown(details).first_failure.hint == Hint.LETTER_CASE()
    assert Feedback().shown(details).first_failure.hint is None


def test_points_for_each_case_do_not_name_a_hidden_one():
    cases = (GroupGrade(name, 0, 1, Verdict.WA, True) for name in ("sample-1", "secret"))
    groups = (*cases, GroupGrade("small", 0, 1, Verdict.WA))
    shown = Feedback().shown(replace(failed("secret", "WA"), groups=groups))
    assert [one.name for one in shown.groups] == ["sample-1", "#2", "small"]


def test_a_students_statement_runs_in_the_reference_only_if_it_is_a_plain_call(tmp_path):
    reference = Solution("r.py", {"r.py": b"KEY = 'secret'\ndef f(n): return n"}, "r.py")
    solution = Solution("a.py", {"a.py": b"KEY = 'mine'\ndef f(n): return 0"}, "a.py")
    calls = Calls((Function("f", ("n",), ("f(1)", "f(4)")),))
    problem = Problem(
        slug="p", title="p", folder=tmp_path, check=Doctest(), reference=reference, calls=calls
    )
    with open_runner(Settings(jobs=1)) as runner:
        run = partial(Feedback(counterexamples=True).own_run, Judge(problem, runner), solution)
        assert str(run(b"f(3)").details.first_failure.message) == "f(3) returned 0, expected 3"
        assert "mine" in run(b"KEY").output
        for typed in b"KEY", b"f(KEY)", b"f(0)\nKEY", b">>> f(0)\n\r>>> KEY":
            assert "secret" not in repr(run(typed))
