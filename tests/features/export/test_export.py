"""`judge export`, and reading its packages back."""

import os
import shutil
import zipfile

import pytest
from msgspec import structs

from judge.features.export import fields

ADD = "print(sum(map(int, input().split())))\n"
SPEC = """
    title: 더하기 & more
    tags: [dynamic programming]
    limits: {time: 1500ms, memory: 200MB}
    input:
      lines: [a b]
      fields: {a: {min: 0, max: 99}, b: {min: 0, max: 99}}
      require: [a <= b]
"""
SCORED = """
    expect: {queue.py: WA, 틀림.py: RE}
    groups:
      - {name: 작은 것, points: 30, cases: [small*]}
      - {name: middle, points: 25, cases: [middle*], requires: [작은 것]}
      - {name: rest, points: 45}
"""
needs_shell = pytest.mark.skipif(os.name == "nt", reason="the scripts need a POSIX shell")


@pytest.fixture
def problem(write):
    def make(spec=SPEC, **files):
        pairs = {"sample-1": "1 2", "small": "0 3", "middle": "10 20", "큰 것": "90 99"}
        for name, text in pairs.items():
            answer = sum(map(int, text.split()))
            stem = f"problems/add/cases/{name}"
            write({f"{stem}.in": f"{text}\r\n", f"{stem}.out": f"{answer}\n"})
        write({"problems/add/problem.yaml": spec, "solutions/add/add.py": ADD})
        return write({f"problems/add/{name}.py": text for name, text in files.items()})

    return make


def grades(judge, problem, names):
    solutions = judge("submit", problem, *names, "--no-search", "--json").json["solutions"]
    return [(one["verdict"], one["points"]) for one in solutions]


def round_trip(judge, slug="add"):
    """Returns each variant's grade, which is the same in the problem and in its package."""
    done = judge("export", slug, "out.zip", "--force", "--json")
    assert done.returncode == 0, done.stdout + done.stderr
    paths = {one["name"]: one["path"] for one in done.json["solutions"]}
    own = grades(judge, slug, paths)
    assert grades(judge, "out.zip", paths.values()) == own
    return dict(zip(paths, own, strict=True))


def test_a_scored_problem_is_read_back_whole(judge, problem, write):
    root = problem(SPEC + SCORED)
    write(
        {
            "problems/add/statement.md": "# Adding\n\nAdd $a_i$, *50%* & <b>more</b>.\n",
            "problems/add/statement.ko.md": "# 더하기\n\n두 수를 더하세요.\n",
            "solutions/add/queue.py": "a, b = map(int, input().split())\nprint(a and a + b)",
            "solutions/add/틀림.py": "raise ValueError",
        }
    )
    assert round_trip(judge) == {
        "add.py": ("AC", 100),
        "queue.py": ("WA", 45),
        "틀림.py": ("RE", 0),
    }
    assert judge("verify", "out.zip").returncode == 0
    with zipfile.ZipFile(root / "out.zip") as zipped:
        assert zipped.read(".timelimit") == b"1.5\n"
        assert "submissions/partially_accepted/queue/main.py" in zipped.namelist()
        assert all(name.isascii() and " " not in name for name in zipped.namelist())
        latex = zipped.read("problem_statement/problem.en.tex").decode()
        assert r"Add $a_i$, \emph{50\%} \& $<$b$>$more" in latex
        assert b"<b>" not in zipped.read("problem_statement/problem.html")
    assert "두 수를 더하세요." in judge("--lang", "ko", "show", "out.zip").stdout


def test_points_for_each_case_add_up(judge, problem, write):
    problem("points: 100\nexpect: {half.py: WA}")
    write({"solutions/add/half.py": "print(3)", "problems/add/cases/more.in": "2 2"})
    write({"problems/add/cases/more.out": "4", "problems/add/cases/last.in": "3 3"})
    write({"problems/add/cases/last.out": "6"})
    assert round_trip(judge) == {"add.py": ("AC", 100), "half.py": ("WA", pytest.approx(100 / 3))}


def test_the_zip_is_reproducible_and_replaces_no_file_unasked(judge, problem):
    root = problem("source: https://example.com/1")
    (root / "mine.zip").write_bytes(b"mine")
    refused = judge("export", "add", "mine.zip")
    assert refused.returncode == 2 and (root / "mine.zip").read_bytes() == b"mine"
    notes = judge("export", "add", "first.zip", "--json").json["notes"]
    assert "a statement, an input validator" in notes[0] and "may own" in notes[1]
    os.utime(root / "solutions/add/add.py", (1e9, 1e9))
    judge("export", "add", "mine.zip", "--force")
    assert (root / "mine.zip").read_bytes() == (root / "first.zip").read_bytes()
    assert "a package already" in judge("export", "first.zip", "second.zip").stderr


@pytest.mark.parametrize(
    ("spec", "files", "says"),
    [
        ("rules: {forbid: [sum]}\nio: {input: a.in}", {}, "cannot hold `io`, `rules`"),
        ("given: help.py", {"help.py": "N = 1"}, "--without given"),
        ("", {"cases/call.doctest": ">>> 1\n1\n"}, "`.doctest` cases"),
        ("final_newline: keep", {}, "with CR"),
        ("check: {interactor: a.py, passes: 2}", {"a.py": ""}, "`passes`"),
        ("check: {program: a.cpp, protocol: testlib}", {"a.cpp": "quitp(1);"}, "partial points"),
        ("expect: {add.py: WA}", {}, "it gets AC, not WA"),
        (
            "input: {lines: [a b], fields: {a: {min: 1, max: 99}, b: {min: 1, max: 99}}}",
            {},
            "small.in:1",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(judge, problem, write, spec, files, says):
    root = problem(spec)
    write({f"problems/add/{name}": text for name, text in files.items()})
    done = judge("export", "add", "out.zip")
    assert done.returncode == 2 and says in " ".join(done.stderr.split())
    assert not (root / "out.zip").exists()


def test_leaving_out_is_not_advised_where_it_is_not_enough(judge, problem, write):
    problem("rules: {forbid: [sum]}")
    write({"problems/add/cases/call.doctest": ">>> 1\n1\n"})
    said = judge("export", "add", "out.zip").stderr
    assert "`rules`, `.doctest` cases" in said and "--without" not in said


def test_what_cannot_be_held_can_be_left_out(judge, problem, write):
    problem("rules: {forbid: [sorted]}")
    write({"solutions/add/mine.py": "print(0)"})
    done = judge("export", "add", "out.zip", "--without=rules", "--without=mine.py", "--json")
    assert done.verdicts == {"add.py": "AC"}


def test_an_archives_problem_is_not_ours_to_export(judge, write):
    files = {"correct_add.py": ADD, "sample_1.in": "1 2", "sample_1.out": "3"}
    root = write({f"archive/testcase/boj/1000/{name}": text for name, text in files.items()})
    assert judge("archive", "add", root / "archive").returncode == 0
    assert "other people's" in " ".join(judge("export", "boj/1000", "out.zip").stderr.split())


@pytest.mark.parametrize("kind", fields.HELD)
def test_every_field_is_held_or_not_needed_or_refused(kind):
    """After adding a field, decide in judge/features/export/fields.py what becomes of it."""
    listed = [*fields.HELD[kind].split(), *fields.NOT_NEEDED[kind].split(), *fields.REFUSED[kind]]
    assert sorted(listed) == sorted(field.name for field in structs.fields(kind))


@needs_shell
def test_a_checker_and_a_validator_with_other_exit_codes_are_adapted(judge, problem, write):
    checker = "import sys\nsys.exit(int(open(sys.argv[2]).read()) < int(open(sys.argv[3]).read()))"
    spec = "check: {program: checker.py, protocol: testlib}\nexpect: {low.py: WA}"
    root = problem(spec, checker=checker, validator="assert len(input().split()) == 2")
    write({"solutions/add/low.py": "print(3)", "solutions/add/high.py": "print(999)"})
    assert [verdict for verdict, _ in round_trip(judge).values()] == ["AC", "AC", "WA"]
    shutil.unpack_archive(root / "out.zip", root / "unpacked")
    write({"unpacked/data/secret/9.in": "1 2 0\n", "unpacked/data/secret/9.ans": "3\n"})
    assert "validator1 rejects it" in judge("verify", "./unpacked").stdout


TEXT_CALL = {
    "problem.yaml": """
        function: solution(rows, word)
        input:
          lines: [n word, rows]
          fields:
            n: {min: 1, max: 9}
            word: {type: string, length: {min: 1, max: 9}, alphabet: 'a"'}
            rows: {type: matrix, rows: n + 1, columns: 2, min: 0, max: 9}
    """,
    "cases/1.in": '1 a"a\n1 2\n3 4\n',
    "cases/1.out": "4 3\n",
}
JSON_CALL = {
    "problem.yaml": "function: solution(rows, word)\ncheck: {order: any}",
    "cases/1.in": '[[1, 2], [3, 4]]\n\n"a a"\n',
    "cases/1.out": "[3, 4]\n",
}
FUNCTIONS = {
    "python3": ("f.py", "def solution(r, w):\n    print('한')\n    return [r[1][1], len(w)]"),
    "node": ("f.js", "function solution(r, w) { console.log(1); return [r[1][1], w.length]; }"),
    "g++": (
        "f.cpp",
        "#include <string>\n#include <vector>\nusing namespace std;\nvector<int> "
        "solution(vector<vector<int>> r, string w) { return {r[1][1], (int)w.size()}; }",
    ),
    "javac": (
        "f.java",
        "class Solution { public int[] solution(int[][] r, String w) "
        "{ return new int[] {r[1][1], w.length()}; } }",
    ),
}


@pytest.mark.parametrize("tool", FUNCTIONS)
@pytest.mark.parametrize("files", [TEXT_CALL, JSON_CALL], ids=["text", "json"])
def test_a_function_becomes_a_whole_program(judge, write, tool, files):
    if tool != "python3" and not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    name, code = FUNCTIONS[tool]
    write({f"problems/call/{path}": text for path, text in files.items()})
    write({f"solutions/call/{name}": code})
    done = judge("export", "call", "out.zip", "--json")
    assert done.returncode == 0, done.stdout
    [variant] = done.json["solutions"]
    assert judge("run", "out.zip", variant["path"], "--json").verdicts == {variant["path"]: "AC"}
