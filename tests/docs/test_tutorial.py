"""Follows the README, the quick start and the tutorial, with the files that they show."""

import re
import shlex
from pathlib import Path

import pytest
from fixtures.archives import READ

ROOT = Path(__file__).parents[2]

ARCHIVE, LISTS = "testcase-ac/testcase-ac", "tony9402/baekjoon"
# These stand in for the two repositories. `input:` takes the validator's place, and needs no g++.
STAND_INS = {
    f"{ARCHIVE}/testcase/boj/1912/metadata.yaml": "title: 연속합\ntimeLimitMs: 1000",
    f"{ARCHIVE}/testcase/boj/1912/correct_a.py": READ
    + "for i in range(1, n):\n    a[i] += max(a[i - 1], 0)\nprint(max(a))",
    f"{ARCHIVE}/testcase/boj/1912/generator_a.py": "print('3\\n1 -2 3')",
    f"{LISTS}/algorithms/dp/list.md": "",
    f"{LISTS}/algorithms/dp/README.md": "# Dynamic Programming\n"
    '| <a href="https://www.acmicpc.net/problem/1912">연속합</a> | <img src="/tier_small/9.svg">',
    "problems/boj/1912/problem.yaml": """\
        input:
          size: n
          fields:
            n: {min: 1, max: 100}
            a: {type: list, length: n, min: -1000, max: 1000}
        """,
}


@pytest.fixture
def follow(judge, tmp_path):
    """Does what a page says, and gives each command, its outcome and the output that is shown.

    A block whose fence has `file=PATH` is saved there, one with `append=PATH` is added to it, one
    with `line=PATH:N` replaces that line, and one with `stdin` is pasted into the next command.
    Commands are the lines that begin with `$`. A repository on GitHub is the folder of its name.
    """

    def follow_page(name, *options):
        page, pasted = (ROOT / name).read_text("utf-8"), ""
        for fence, block in re.findall(r"(?ms)^```([^\n]*)\n(.*?)^```$", page):
            if saving := re.search(r"(file|append|line)=([^\s:]+):?(\d*)", fence):
                save(block, saving[1], tmp_path / saving[2], saving[3])
            pasted = block if "stdin" in fence else pasted
            for line, shown in re.findall(r"(?m)^\$ judge (.*)\n((?:[^$].*\n|\n)*)", block):
                words = shlex.split(line.replace("https://github.com/", "./"))
                yield words[0], judge(*options, *words, stdin=pasted), shown

    return follow_page


def save(block, how, path, line):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [] if how == "file" else path.read_text("utf-8").splitlines(keepends=True)
    start = int(line) - 1 if how == "line" else len(lines)
    lines[start : start + 1] = [block]
    path.write_text("".join(lines), encoding="utf-8")


def without_figures(text):
    return re.sub(r"\b\d[\d.]*", "0", text)


@pytest.mark.parametrize(
    ("page", "language", "more"),
    [("README.md", "en", []), ("docs/quickstart.ko.md", "ko", [("history", 0), ("import", 0)])],
)
def test_add_pick_read_fail_see_why_pass(follow, write, own_archives, page, language, more):
    write(STAND_INS)
    steps = list(follow(page, "--lang", language))
    assert [(command, done.returncode) for command, done, _ in steps] == [
        *[("archive", 0), ("archive", 0), ("list", 0), ("show", 0), ("new", 0)],
        *[("run", 1), ("why", 1), ("submit", 0), *more],
    ]
    printed = {command: done.stdout for command, done, _ in steps}
    shown = {command: text.replace("...\n", "") for command, _, text in steps}
    assert "boj/1912" in printed["list"] and "boj_1912.py" in printed["new"]
    assert "-1,000" in printed["show"] and "example-1" in printed["show"]
    assert printed["why"] == shown["why"]
    for command in "run", "submit":
        assert "boj_1912.py" in shown[command]
        assert without_figures(shown[command]) in without_figures(printed[command])
    assert re.search(r"AC  boj_1912.py   (\d+)/\1 ", printed["submit"])
    if more:
        assert re.findall(r"(?m)^(@\d).* (AC|WA) ", printed["history"]) == [("@1", "AC")]
        assert "solution.py" in printed["import"]


def test_import_wrong_answer_stress_fix_submit_history(follow, tmp_path):
    steps = [(command, done) for command, done, _ in follow("docs/tutorial.md")]
    assert [(command, done.returncode) for command, done in steps] == [
        ("import", 0),
        ("submit", 1),
        ("stress", 1),
        ("submit", 0),
        ("history", 0),
        ("history", 0),
    ]
    _, wrong, _, right, listing, difference = (done.stdout for _, done in steps)
    assert "WA  solution.py" in wrong and re.search(r"AC  solution.py   (\d+)/\1 passed", right)
    [saved] = tmp_path.glob("testcases/*/*.in")
    assert (saved.read_text(), saved.with_suffix(".out").read_text()) == ("1\n-1\n", "-1\n")
    assert re.findall(r"(?m)^(@\d).* (AC|WA) ", listing) == [("@2", "AC"), ("@1", "WA")]
    assert re.search(r"(?m)^-.*best = 0\n\+.*best = numbers\[0\]$", difference)
