"""The page of a problem that has no statement, and the work that opening it starts."""

import time

from fixtures.archives import GENERATOR, READ
from fixtures.served import Server, needs_class

from judge.storage.cache import cache_folder

NO_SAMPLE = {"sample_1.in": None, "sample_1.out": None}
INPUT = """\
input:
  lines: [n, a]
  fields:
    n: {type: int, min: 1, max: 6}
    a: {type: list, length: n, min: -9, max: 3}
"""


def test_examples_arrive_and_cases_are_made_before_any_submission(added, write, tmp_path):
    # No earlier run has cached cases for this generator.
    added(NO_SAMPLE | {"generator_random.py": f"{GENERATOR}# {time.time()}"})
    write({"problems/boj/1000/problem.yaml": f"tags: [bfs]\nlevel: Silver I\n{INPUT}"})

    def suites():
        return {one for one in cache_folder("made-cases").glob("*") if one.name.isalnum()}

    before = suites()
    with Server(tmp_path) as server:
        user = server.visitor()
        page = user.get("/problems/boj/1000")
        assert page.select("#samples [role=status]") and not page.select("#run[disabled]")
        assert page.select("#level") == ["Silver I"] and page.select("#tags:not([open]) .tag")
        assert "problems/boj/1000/statement.md" in page.select(".prose")[0]
        starter = page.select("textarea[name=code]")[0]
        assert starter.startswith("# boj/1000 가장 큰 수") and "n: 1 to 6" in starter
        assert page.select("#format p")[-1] == "a: n integers, -9 to 3"

        arrived = user.followed(page)
        assert len(arrived.select(".sample")) == 3 and "judge made these" in arrived.text
        assert len(user.get("/problems/boj/1000").select(".sample")) == 3
        deadline = time.monotonic() + 60
        while suites() == before:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        ran = user.settled("/run/boj/1000", code=READ + "print(max(a))", language="python")
        assert ran.select(".verdict") == ["The samples pass"]


@needs_class
def test_a_student_gets_no_examples_or_tags_that_the_assignment_withholds(added, write, tmp_path):
    added(NO_SAMPLE)
    write({"problems/boj/1000/problem.yaml": "tags: [bfs]"})
    with Server(tmp_path, "--class") as server:
        teacher = server.visitor("teacher", server.password)
        exam = teacher.assign(problems="boj/1000")
        assert teacher.followed(teacher.get("/examples/boj/1000")).select(".sample")
        student = server.visitor("kim", teacher.add_students("kim")["kim"])
        for action in "problems", "examples":
            page = student.get(f"/{action}/boj/1000?assignment={exam}")
            assert page.status == 200 and not page.select("#samples, #tags")
        ran = student.settled(f"/run/boj/1000?assignment={exam}", code="1", language="python")
        assert not ran.select("pre, .verdict")


def test_a_doctest_is_shown_and_run_as_python(write, tmp_path):
    write(
        {
            "problems/p/problem.yaml": "reference: ref.py",
            "problems/p/cases/sample.doctest": ">>> tag('b')\n'<b>'\n",
            "solutions/p/ref.py": "def tag(name): return f'<{name}>'",
        }
    )
    with Server(tmp_path) as server:
        user = server.visitor()
        page = user.get("/problems/p")
        assert [one.split() for one in page.select(".sample pre")] == [[">>>", "tag('b')", "'<b>'"]]
        assert "def tag(name):" in page.select("textarea[name=code]")[0]
        ran = user.settled("/run/p", code="def tag(name): pass", language="python")
        assert "tag('b') returned None, expected '<b>'" in ran.select(".failure p")[0]
