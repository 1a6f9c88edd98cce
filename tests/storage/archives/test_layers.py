"""What saved folders and lists hold, and the rule that joins the layers of one id."""

import itertools
import json
import shutil
import subprocess
import unicodedata
from functools import partial

import pytest
from fixtures.saved import FOLDER, LEETHUB, LIST, PAGE, PROGRAMMERS, SOLUTION

from judge.features.archives import add_archive, remove_archive, update_archive
from judge.model.check import Tokens
from judge.model.errors import BadInput
from judge.model.progress import no_progress
from judge.storage.archives.registry import archives_folder
from judge.storage.formats import scan
from judge.storage.history.fingerprints import cases_hash, rules_hash
from judge.storage.inference import problem_of
from judge.storage.saved.page import read_problem
from judge.storage.workspace import Workspace

pytestmark = pytest.mark.usefixtures("own_archives")

README = f"{FOLDER}/README.md"
HUB = {README: PAGE, SOLUTION: "print(5)"}
LISTS = {"lists/algorithms/graphs/README.md": LIST, "lists/algorithms/graphs/list.md": ""}
NFD = partial(unicodedata.normalize, "NFD")


def add(*folders):
    return [add_archive(str(folder), None, no_progress).archive.name for folder in folders]


def load(root, id="boj/1000"):
    return Workspace.around(root).load(id)


def entry(root, id="boj/1000"):
    return Workspace.around(root).catalogue.entry(id)


def test_the_order_of_adding_does_not_matter(archive, write):
    archive({"correct_a.py": None})
    root, seen = write(HUB | LISTS), []
    for order in itertools.permutations(["ac", "hub", "lists"]):
        names = add(*(root / name for name in order))
        seen.append((entry(root), load(root)))
        assert entry(root, "boj/2000") is None
        list(map(remove_archive, names))
    found, problem = seen[0]
    assert seen == [(found, problem)] * 6
    assert found.tags == problem.tags == ("구현", "너비 우선 탐색", "그래프 탐색")
    assert (found.level, found.lists) == ("Silver IV", (("graphs", 2),))
    assert all([found.has_statement, found.has_reference, found.can_be_judged])
    assert (problem.limits.cpu_s, problem.reference.text) == (0.5, "print(5)")
    assert "최댓값을 구하자. (그림)\n" in problem.statement


def test_a_list_gives_the_tier_that_a_saved_page_lacks(write):
    root = write(LISTS | {README: PAGE.replace("Silver IV", "Unrated")})
    add(root / "hub", root / "lists")
    assert (entry(root).level, entry(root).can_be_judged) == ("Gold V", False)


def test_words_and_tags_change_no_hash(archive, write):
    def hashes():
        problem = load(root)
        return cases_hash(problem.cases), rules_hash(problem)

    root = write(HUB | LISTS)
    add(archive())
    before = hashes()
    add(root / "hub", root / "lists")
    write({"problems/boj/1000/problem.yaml": "tags: dp, 수학\nlevel: Gold I"})
    assert (load(root).tags, load(root).level, hashes()) == (("dp", "수학"), "Gold I", before)


@pytest.mark.parametrize(
    ("page", "path"),
    [
        (PAGE.replace("\n", "\r\n").encode("utf-8-sig"), str),
        (PAGE.encode("utf-16"), lambda path: path.replace("hub/", "hub/Python/")),
        (NFD(PAGE), NFD),
        (PAGE.replace("구현,", "구현(impl),"), lambda path: path.replace("README", "readme")),
    ],
    ids=["windows", "by language", "nfd", "old tags"],
)
def test_other_forms_of_a_folder_read_the_same(write, page, path):
    def read(folder):
        found = scan(folder, "hub")
        return [(one.id, one.title, one.tags) for one in found.entries], [*found.contents.values()]

    files = {path(f"other/{name}"): text for name, text in (HUB | {README: page}).items()}
    root = write(HUB | files)
    assert read(root / "other") == read(root / "hub")


def test_what_cannot_be_used_is_counted_or_named(write):
    others = {
        "hub/README.md": "내 풀이".encode("cp949"),
        "hub/sql/README.md": PROGRAMMERS,
        "hub/sql/두 배.sql": "SELECT 1",
        "hub/SWEA/README.md": PAGE.replace("www.acmicpc.net", "swexpertacademy.com"),
        "hub/old/README.md": PAGE.encode("cp949"),
    }
    root = write(HUB | others)
    found = scan(root / "hub", "hub")
    assert (len(found.entries), found.skipped) == (1, 2)
    assert ["is not UTF-8" in str(one) for one in found.broken] == [True]
    with pytest.raises(BadInput, match="only SQL"):
        scan(root / "hub/sql", "sql")


def test_a_problem_that_only_a_folder_has(write):
    page = PAGE.replace("40 ms", "2,400 ms").replace("답을 출력한다", "오차는 10<sup>-3</sup>")
    root = write({README: page, f"{FOLDER}/input.txt": "1\r\n2", f"{FOLDER}/output.txt": "2"})
    add(root / "hub")
    problem = load(root, "1000")
    assert [(case.input, case.answer) for case in problem.samples] == [(b"1\n2\n", b"2\n")]
    assert (problem.limits.cpu_s, problem.reference, type(problem.check)) == (5, None, Tokens)
    assert problem_of(Workspace.around(root), root / FOLDER / "mine.py") == "boj/1000"
    with pytest.raises(BadInput, match="judge archive add"):
        load(root, "boj/1001")


def test_many_right_answers_need_a_checker(write):
    page = PAGE.replace("답을 출력", "여러 개면 <b>아무거나</b> 출력")
    root = write({README: page, f"{FOLDER}/input1.txt": "1", f"{FOLDER}/output1.txt": "1"})
    add(root / "hub")
    assert (load(root).case_sources.needs_checker, entry(root).can_be_judged) == (True, False)


@pytest.mark.parametrize(
    ("sentence", "is_any"),
    [
        ("여러 가지라면 그 중 어떤 것을 출력해도 된다", True),
        ("수를 아무 순서로 출력한다", True),
        ("출력하는 순서는 상관없다", True),
        ("If there are several, print any of them", True),
        ("여러 가지라면 가장 작은 것을 출력한다", False),
        ("없으면 아무것도 출력하지 않는다", False),
        ("Do not print any leading zeros", False),
    ],
)
def test_wordings_of_many_right_answers(write, sentence, is_any):
    root = write({README: PAGE.replace("답을 출력한다", sentence)})
    assert read_problem(root / README).case_sources.needs_checker == is_any


def test_an_english_pages_tolerance(write):
    sentence = "An absolute error of at most 10<sup>-2</sup> is allowed"
    root = write({README: PAGE.replace("답을 출력한다", sentence)})
    assert read_problem(root / README).check.tolerance.absolute == 0.01


def test_only_the_copy_of_an_accepted_file_is_a_reference(write):
    root = write(HUB | {f"{FOLDER}/attempt.py": "print(0)"})
    add(root / "hub")
    write({SOLUTION: "print(6)"})
    assert [one.text for one in load(root).accepted] == ["print(5)"]
    update_archive("hub", no_progress)
    assert load(root).reference.text == "print(6)"


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize(("score", "kept"), [(100, [b"print(5)"]), (30, [])])
def test_git_gives_the_committed_file_and_its_score(write, score, kept):
    def commit(subject):
        git = ["git", "-C", hub, "-c", "user.name=A", "-c", "user.email=a@example.com"]
        for words in ["init"], ["add", "."], ["commit", "-m", subject]:
            subprocess.run([*git, *words], check=True, capture_output=True)

    hub = write({"hub/README.md": "# Mine"}) / "hub"
    commit("Start")
    write(HUB)
    commit(f"[Silver IV] Title: 수, Time: 40 ms, Memory: 3 KB, Score: {score} point -BaekjoonHub")
    write({SOLUTION: "print('an attempt')"})
    [contents] = scan(hub, "hub").contents.values()
    assert list(contents.solutions.values()) == kept


@pytest.mark.parametrize(("score", "has_reference"), [("100.0", True), ("93.5", False)])
def test_a_programmers_page_is_a_function_problem(write, score, has_reference):
    page = PROGRAMMERS.replace("합계: 100.0", f"합계: {score}")
    root = write({"hub/a/README.md": page, "hub/a/두\u2005배.py": "def solution(n): return 2 * n"})
    add(root / "hub")
    problem = load(root, "programmers/120001")
    assert (problem.function.parameters, problem.tags) == (("n",), ("스택/큐",))
    assert (bool(problem.input_format), bool(problem.reference)) == (True, has_reference)
    assert problem_of(Workspace.around(root), root / "programmers/120001.py") == problem.slug


@pytest.mark.parametrize(
    ("folder", "page"),
    [
        ("Python3/Easy/0012-repeat-it", LEETHUB),
        ("12-repeat-it", "<h2>12. Repeat It</h2>" + LEETHUB.partition("</h2>")[2]),
    ],
    ids=["new", "old"],
)
def test_leethub_is_a_whole_problem_until_the_dataset_has_it(write, folder, page):
    name, method = folder.rpartition("/")[2], "class Solution:\n    def repeat(self, s, k):"
    record = {"task_id": "repeat-it", "starter_code": method, "completion": f"{method} pass"}
    record |= {"tags": ["Math"], "input_output": [{"input": 's = "a", k = 1', "output": '"a"'}]}
    root = write(
        {
            f"hub/{folder}/README.md": page,
            f"hub/{folder}/{name}.py": f"{method} return s * k",
            "hub/README.md": f"<!---LeetCode Topics Start-->\n## String\n|  |\n| [{name}](url) |\n",
            "set.jsonl": json.dumps(record),
        }
    )
    add(root / "hub")
    alone = load(root, "leetcode/12")
    assert alone.statement.startswith("# Repeat It\n\nReturn `s`")
    assert (alone.has_saved_reference, alone.level, len(alone.samples)) == (True, "Easy", 1)
    add(root / "set.jsonl")
    both = load(root, "leetcode/12")
    assert (both.has_saved_reference, both.accepted) == (False, alone.accepted)
    assert (both.tags, both.statement) == (("Math", "String"), alone.statement)


def test_an_index_of_the_last_release_opens_and_gains_the_new_facts(archive, tmp_path):
    add(ac := archive({"metadata.yaml": "isSpecialJudge: true"}))
    home = archives_folder() / "ac"
    record = json.loads((home / "archive.json").read_text()) | {"format": 2}
    del record["kind"]
    (home / "archive.json").write_text(json.dumps(record))
    (home / "index.json").write_text('[["boj/1000","Old","testcase/boj/1000","",1,9,true,""]]')
    (home / "contents.json").unlink()
    moved = ac.rename(tmp_path / "moved")
    assert entry(tmp_path).title == "Old"
    moved.rename(ac)
    assert entry(tmp_path).needs_checker
