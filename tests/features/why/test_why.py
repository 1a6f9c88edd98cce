"""`judge why` as a user meets it: its report, its JSON, and the lines that it names."""

import re
import shlex

import pytest

from judge.features.session import open_session
from judge.features.settings import Settings
from judge.features.why.clues.printing import printing_clues
from judge.features.why.why import why
from judge.model.problem import Case
from judge.model.result import Excerpt, Result
from judge.model.verdict import Verdict
from judge.storage.workspace import Workspace

DOUBLE = {"p/1.in": "4\n", "p/1.out": "8\n", "p/2.in": "15\n", "p/2.out": "30\n"}
DESCRIBED = {
    "problems/p/problem.yaml": """
reference: right.py
generate: [{name: small}]
input:
  fields:
    n: {type: int, min: 1, max: 30}
""",
    "problems/p/cases/1.in": "4\n",
    "problems/p/cases/1.out": "8\n",
    "solutions/p/right.py": "print(2 * int(input()))\n",
}


def lines_of(outcome):
    return [(one["file"], one["line"]) for one in outcome.json["lines"]]


def test_a_failed_run_ends_with_a_command_that_gives_a_short_report(judge, write):
    write({**DOUBLE, "my file.py": "n = int(input())\nprint(n * 3)\n"})
    last = judge("run", "p", "my file.py").stdout.splitlines()[-1]
    shown = judge(*shlex.split(last.partition("judge ")[2]), env={"COLUMNS": "80"})
    assert shown.returncode == 1
    assert shown.stdout.splitlines()[:4] == [
        "WA  input     4",
        "    expected  8",
        "    got       12",
        "    look at   my file.py:2   print(n * 3)",
    ]
    assert max(map(len, shown.stdout.splitlines())) <= 80


def test_no_failure_says_what_was_not_tried(judge, write):
    write({**DOUBLE, "a.py": "print(2 * int(input()))\n"})
    shown = judge("why", "p", "a.py")
    assert shown.returncode == 0
    assert re.search(r"(?s)in 2 cases.*has no reference", shown.stdout)


def test_a_syntax_error_has_its_line_and_no_input(judge, write):
    write({**DOUBLE, "a.py": "n = 1\nprint(n n)\n"})
    found = judge("why", "p", "a.py", "--json")
    assert (found.json["verdict"], found.json["input"]) == ("CE", None)
    assert lines_of(found) == [("a.py", 2)]


def test_a_crash_in_a_second_file_is_placed_there(judge, write):
    main = "import helper\nprint(helper.twice(input()))\n"
    write({**DOUBLE, "a/main.py": main, "a/helper.py": "\n\ndef twice(n):\n    return n / 0\n"})
    first, second, *_ = lines_of(judge("why", "p", "a", "--json"))
    assert (first[0][-9:], first[1], second[1]) == ("helper.py", 4, 2)


def test_in_c_an_unset_variable_comes_first_and_braces_are_left_out(judge, write):
    program = (
        "#include <stdio.h>\nint main()\n{\n  int n;\n  int sum;\n"
        '  scanf("%d", &n);\n  sum += n;\n  printf("%d\\n", sum - sum);\n'
        '  fprintf(stderr, "%d", sum);\n  return 0;\n}\n'
    )
    write({**DOUBLE, "a.c": program})
    found = judge("why", "p", "a.c", "--json")
    lines = [line for _, line in lines_of(found)]
    assert found.json["actual"] == "0\n"
    assert set(lines[:2]) == {5, 7}
    assert not set(lines) & {2, 3, 4, 10, 11}


def test_a_slow_run_on_a_small_input_is_not_taken_for_an_endless_loop(judge, write):
    wait = "import time\nwhile time.process_time() < 0.3:\n    pass\nprint(8)\n"
    write({"p/1.in": "4\n", "p/1.out": "8\n", "a.py": wait})
    assert judge("why", "p", "a.py", "--json").json["verdict"] == "AC"


def test_an_endless_loop_is_judged_by_the_whole_limit(judge, write):
    loop = "n = int(input())\nk = 0\nwhile k != 2 * n:\n    k += 4\nprint(k)\n"
    write({**DESCRIBED, "a.py": loop})
    found = judge("why", "p", "a.py", "--time-limit", "400ms", "--json").json
    assert (found["verdict"], found["lines"][0]["line"]) == ("TLE", 4)
    assert "400 ms" in found["message"]
    assert int(found["input"]) % 2


@pytest.mark.parametrize(
    ("output", "answers", "is_form"),
    [
        ("Case #1: NO", ["Case #1: YES", "Case #1: NO"], False),
        ("Bob 3", ["Alice 3"], False),
        ("Answer: 3", ["3"], True),
        ("Max = 3", ["Maximum: 3", "Maximum: 4"], True),
        ("case 1 YES", ["Case #1: YES"], True),
    ],
)
def test_a_word_is_a_value_unless_every_answer_has_it(output, answers, is_form):
    failure = Result(Case("1", b""), Verdict.WA, actual=Excerpt(1, output))
    clues = printing_clues("print(result)", failure, answers, output, None)
    assert any("values are right" in str(one.why) for one in clues) == is_form


def test_ctrl_c_during_shrinking_ends_the_whole_command(write, tmp_path):
    def interrupt(doing, *_):
        if "shrinking" in str(doing):
            raise KeyboardInterrupt

    write({**DESCRIBED, "a.py": "print(0)\n"})
    opened = open_session(Workspace(tmp_path, tmp_path), Settings(), interrupt)
    with opened as session, pytest.raises(KeyboardInterrupt):
        why(session, "p", str(tmp_path / "a.py"))


def test_it_says_why_an_interactive_problem_gets_no_fix(judge, write):
    write({"a.py": "print('?')\n"})
    shown = judge("why", "guess-number", "a.py", "--fix")
    assert "No fix is looked for where a problem is interactive" in shown.stdout
