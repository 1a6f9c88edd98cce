import json
import subprocess
import sys

import pytest
from fixtures.archives import READ

RIGHT, WRONG = READ + "print(max(a))", READ + "print(max(0, *a))"
SAVED = "백준/Bronze/1000.\u2005가장\u2005큰\u2005수"
README = (
    "\ufeff# [Bronze V] 가장 큰 수 - 1000 \r\n\r\n"
    "[문제 링크](https://www.acmicpc.net/problem/1000) \r\n"
    "\r\n### 성능 요약\r\n\r\n메모리: 1 KB\r\n\r\n"
    "### 문제 설명\r\n\r\n<p>최댓값을 구하시오.</p>\r\n"
    "\r\n### 입력 \r\n\r\n <p>N은 10<sup>5</sup> 이하이다.</p>\r\n"
)


def test_a_folder_of_old_solutions_gets_one_table(added, archive, judge, write):
    archive(id="boj/1001")
    added()
    old = {f"{SAVED}/큰 수.py": RIGHT, "boj_1001.py": WRONG, "9999.py": RIGHT, "notes.py": ""}
    write({f"old/{name}": text for name, text in old.items()})
    outcome = judge("run", "old", "--json")
    judged = [(one["problem"], one["verdict"]) for one in outcome.json["solutions"]]
    assert (sorted(judged), outcome.returncode) == ([("boj/1000", "AC"), ("boj/1001", "WA")], 1)
    assert [one["name"] for one in outcome.json["not_judged"]] == ["old/9999.py", "old/notes.py"]
    assert "4 files: 1 AC, 1 WA, 2 not judged" in judge("run", "old").stdout
    assert judge("run", "old/boj_1001.py", "--json").json["problem"] == "boj/1001"
    both = judge("run", "old/boj_1001.py", f"old/{SAVED}/큰 수.py", "--json").json["solutions"]
    assert [one["problem"] for one in both] == ["boj/1001", "boj/1000"]


def test_a_saved_readme_gives_the_statement(added, judge, write):
    added()
    write({f"{SAVED}/README.md": README.encode(), f"{SAVED}/a.py": RIGHT})
    for typed in "boj/1000", "1000", SAVED, f"{SAVED}/a.py":
        statement = judge("show", typed, "--json").json["statement"]
        assert "최댓값을 구하시오." in statement and "10⁵" in statement and "성능" not in statement


def test_the_users_own_folder_of_the_same_name_does_not_hide_the_problem(added, judge, write):
    added()
    write({"boj/1000/main.py": RIGHT})
    assert judge("run", "boj/1000", "boj/1000/main.py").returncode == 0


def test_leftovers_do_not_hide_the_number_and_a_program_stays_whole(added, judge, write):
    added()
    leftovers = {"old/1000.py": RIGHT, "old/input.txt": "x", "old/output.txt": "y", "old/a.out": ""}
    program = {"old/1000/main.py": "import lib", "old/1000/lib.py": RIGHT}
    write(leftovers | program | {"problems/1000/main.py": RIGHT})
    assert judge("run", "old", "--json").verdicts == {"old/1000.py": "AC", "old/1000": "AC"}
    assert judge("run", "problems/1000/main.py", "--json").json["problem"] == "boj/1000"


def test_a_folder_in_which_nothing_matches_still_gets_json(judge, write):
    write({"old/notes.py": "", "empty/readme.txt": ""})
    done = judge("run", "old", "--json")
    assert (done.returncode, done.json["solutions"]) == (2, [])
    assert [one["name"] for one in done.json["not_judged"]] == ["old/notes.py"]
    assert "holds no solution" in judge("run", "empty", "--json").json["error"]


COUNTING_ENTRIES = """
import os, sys
from judge.cli import main

entries, is_counting = 0, False

def count(event, arguments):
    global entries, is_counting
    if event in ("os.listdir", "os.scandir") and not is_counting:
        path = os.path.abspath(str(arguments[0]))
        if path.startswith(os.getcwd()) and os.path.isdir(path):
            is_counting = True
            entries += len(os.listdir(path))
            is_counting = False

sys.addaudithook(count)
try:
    main.main(["run", ".", "--json"])
finally:
    print(entries, file=sys.stderr)
"""


@pytest.mark.parametrize(
    ("file", "case"),
    [("s{}.py", "1"), ("p{}/a.py", "p{}/1"), ("solutions/p{}/a.py", "problems/p{}/cases/1")],
)
def test_the_work_grows_no_faster_than_the_number_of_files(write, file, case):
    def entries_read(count):
        contents = {file: "print(1)", f"{case}.in": "1\n", f"{case}.out": "1\n"}
        for number in range(count):
            top = write({f"{count}/{name.format(number)}": text for name, text in contents.items()})
        command = [sys.executable, "-c", COUNTING_ENTRIES]
        done = subprocess.run(command, cwd=top / str(count), capture_output=True, check=True)
        assert len(json.loads(done.stdout)["solutions"]) == count
        return int(done.stderr)

    assert 0 < entries_read(20) <= 5 * entries_read(4)
