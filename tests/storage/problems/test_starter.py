import io

import pytest
from msgspec.structs import replace

from judge.storage.importers.create import create_problem
from judge.storage.importers.files import read_stream
from judge.storage.problems.starter import is_untouched_starter, starter
from judge.storage.sources import read_solution
from judge.storage.workspace import Workspace

PAGES = {
    "def solution(n):": "n\tresult\n1\t2\n",
    "    def page(self, n):": "Input: n = 1\nOutput: 2\n",
    "in place": "Reverse it in place.\nInput: nums = [1,2]\nOutput: [2,1]\n",
    "    def put(self, argument1):": 'Input\n["Box", "put"]\n[[], [1]]\nOutput\n[null, 3]\n',
    "sys.stdin": "예제 입력\n1\n예제 출력\n2\n",
}


def imported(page, root):
    created = create_problem(Workspace(None, root), read_stream(io.BytesIO(page.encode()), "page"))
    return Workspace(root).load(created.slug), read_solution(created.solution)


@pytest.mark.parametrize("line", PAGES)
def test_the_editor_starts_from_the_file_that_an_import_wrote(tmp_path, line):
    problem, file = imported(PAGES[line], tmp_path)
    assert starter(problem, "python") == file.text and line in file.text
    assert (starter(problem, "rust") == "") == bool(problem.function)
    assert is_untouched_starter(file)
    edited = file.text.replace("pass", "return 1").replace("answer = 0", "answer = 1")
    assert not is_untouched_starter(replace(file, files={file.entry: edited.encode()}))


@pytest.mark.parametrize("line", ["    def page(self, n):", "    def put(self, argument1):"])
def test_a_javascript_starter_has_the_problems_names(tmp_path, line):
    problem, _ = imported(PAGES[line], tmp_path)
    wanted = "class Box {\n    constructor() {" if "put" in line else "function page(n) {"
    assert starter(problem, "javascript").startswith(wanted)


def test_the_starter_is_no_variant_until_it_is_edited(judge, tmp_path):
    problem, file = imported(PAGES["def solution(n):"], tmp_path)
    assert not problem.variants and judge("verify", "page").returncode == 0
    assert judge("run", "page", "solution.py", "--json").verdicts == {"solution.py": "WA"}
    file.path.write_text("def solution(n):\n    return 2\n")
    assert [one.name for one in Workspace(tmp_path).load("page").variants] == ["solution.py"]
