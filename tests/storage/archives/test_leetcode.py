import gzip
import json

import pytest

from judge.model.errors import BadInput
from judge.storage.archives.leetcode import read_problem
from judge.storage.archives.registry import archives_folder
from judge.storage.formats import scan

STATEMENT = """Return s written k times.
Example 1:

Input: s = "ab", k = 2
Output: "abab"

Constraints:

1 <= s.length <= 102
s consists of digits and lowercase English letters.
1 <= k <= 3
"""
STARTER = "class Solution:\n    def repeat(self, s: str, k: int) -> str:"
SHARED = {
    "task_id": "repeat-it",
    "completion": f"{STARTER}\n        return s * k\n",
    "test": "raise SystemExit",
}
NEW = SHARED | {
    "question_id": 12,
    "problem_description": STATEMENT,
    "starter_code": STARTER,
    "input_output": [
        {"input": 'k = 2, s = "1"', "output": "11"},
        {"input": 's = "a", k = 4', "output": "aaaa"},
        {"input": 's = "b", k = 1', "output": "Error: list index out of range"},
        {"input": 's = "ab", k = 2', "output": "abab"},
    ],
}
OLD = SHARED | {
    "meta": {"question_id": 12, "question_title": STATEMENT, "lang_code": STARTER},
    "input_output": [{"input": '"1", 2', "output": '"11"'}],
}


@pytest.fixture
def dataset(tmp_path):
    def write_file(*records):
        lines = "".join(f"{json.dumps(record)}\n" for record in records)
        (tmp_path / "set.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
        return tmp_path / "set.jsonl.gz"

    return write_file


@pytest.mark.parametrize("record", [NEW, OLD])
def test_both_layouts_give_the_same_cases(dataset, record):
    problem = read_problem(dataset(record) / "repeat-it")
    cases = [(case.input, case.answer, case.sample) for case in problem.cases]
    assert cases == [(b'"ab"\n2\n', b'"abab"\n', True), (b'"1"\n2\n', b'"11"\n', False)]


def test_an_error_and_an_input_outside_the_constraints_are_dropped(dataset):
    outside, failed = read_problem(dataset(NEW) / "repeat-it").dropped
    assert "k is 4, but must be from 1 to 3" in str(outside.reason)
    assert "Error: list" in str(failed.reason)


def test_a_bad_line_is_left_out_and_a_damaged_file_refused(dataset):
    path = dataset(NEW, {"task_id": "x"}, NEW | {"task_id": "../up"})
    found = scan(path, "set")
    assert [entry.id for entry in found.entries] == ["leetcode/repeat-it"] and len(
        found.broken
    ) == 2
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(BadInput, match="damaged"):
        scan(path, "set")


def test_it_is_judged_by_number_and_at_the_bounds(judge, write, dataset, own_archives):
    short = SHARED["completion"].replace("s * k", "s[:50] * k")
    write({"right.py": SHARED["completion"], "short.py": short})
    assert judge("archive", "add", dataset(NEW)).returncode == 0
    assert judge("run", "leetcode/12", "right.py", "--json").verdicts == {"right.py": "AC"}
    assert judge("adopt", "leetcode/12", "right.py").returncode == 0  # which makes a workspace
    assert judge("run", "leetcode/repeat-it", "short.py", "--json").verdicts == {"short.py": "WA"}


def test_a_problem_with_many_answers_is_not_judged_without_a_checker(dataset):
    record = NEW | {"problem_description": f"If there are several, return any of them. {STATEMENT}"}
    assert read_problem(dataset(record) / "repeat-it").case_sources.needs_checker


@pytest.mark.parametrize(
    ("record", "number"),
    [
        (NEW | {"question_id": 1020}, "1020"),
        (OLD | {"meta": {"question_id": 1020, "estimated_date": "2019-01-20"}}, "1020"),
        (OLD | {"meta": {"question_id": 1020}}, ""),
        (OLD, "12"),
    ],
)
def test_an_internal_number_is_not_taken_for_the_sites(dataset, record, number):
    assert [entry.number for entry in scan(dataset(record), "set").entries] == [number]


def test_the_numbers_of_an_older_index_are_not_trusted_until_it_is_made_again(judge, dataset):
    file = dataset(NEW | {"question_id": 1020})
    assert judge("archive", "add", file).returncode == 0
    record = archives_folder() / "set/archive.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 1}))
    moved = file.rename(file.with_name("moved"))
    assert "try its title" in judge("show", "leetcode/1020").stderr
    moved.rename(file)
    assert judge("show", "leetcode/1020").returncode == 0


@pytest.mark.parametrize("added", ["repository", "repository/data"])
def test_a_folder_of_its_files_opens(judge, write, added):
    write({"repository/data/LeetCodeDataset-v0.3.1-test.jsonl": json.dumps(NEW)})
    assert judge("archive", "add", added).returncode == 0
    assert "Return s written" in judge("show", "leetcode/repeat-it").stdout


def test_a_folder_named_as_leethub_names_it_is_leetcodes(judge, write, dataset):
    write({"algo/0012-repeat-it/x.py": NEW["completion"]})
    assert judge("archive", "add", dataset(NEW)).returncode == 0
    assert (
        judge("run", "algo/0012-repeat-it/x.py", "--json").json["problem"].startswith("leetcode/")
    )


@pytest.mark.parametrize(("listed", "verdict"), [(4, "AC"), (1, "WA")])
def test_listed_cases_may_break_an_unknown_condition_if_one_is_bad(
    dataset, judge, write, listed, verdict
):
    record = NEW | {
        "problem_description": STATEMENT + "s is a word that Muzi likes.\n",
        "input_output": NEW["input_output"][:listed],
    }
    write({"a.py": f"{STARTER}\n        return s * k if s.isalpha() else ''\n"})
    judge("archive", "add", dataset(record))
    assert judge("run", "leetcode/12", "a.py", "--json").verdicts == {"a.py": verdict}
