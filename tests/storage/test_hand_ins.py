import unicodedata

import pytest
from fixtures.zips import zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model.errors import BadInput
from judge.storage import zip_file
from judge.storage.course_sites import Owned, Student, owners
from judge.storage.hand_ins import read_hand_ins
from judge.storage.placing import names_in, place


@pytest.fixture
def read(tmp_path):
    """Gives each student's programs and the files that are left, by the student's label."""

    def read_zip(files, names=("sum",), **options):
        (tmp_path / "all.zip").write_bytes(zipped(files, **options))
        found = read_hand_ins(tmp_path / "all.zip", names)
        return {
            one.student.label: (
                {name: program.entry for name, program in one.programs.items()},
                {name: str(why) for name, why in one.not_placed.items()},
            )
            for one in found.students
        } | ({None: list(found.not_placed)} if found.not_placed else {})

    return read_zip


@pytest.mark.parametrize(
    ("name", "student", "file"),
    [
        ("김 철수_17_assignsubmission_file", Student("김 철수", "17"), ""),
        ("Ann Lee_17_assignsubmission_file_", Student("Ann Lee", "17"), ""),
        ("Ann Lee_17_assignsubmission_file_q_1_.py", Student("Ann Lee", "17"), "q_1_.py"),
        ("Team 2_5_assignsubmission_file", Student("Team 2", "5"), ""),
        ("Default group_assignsubmission_file_a.py", Student("Default group"), "a.py"),
        ("leeann_17_903_sum-1.py", Student("leeann", "17", False), "sum-1.py"),
        ("김철수_LATE_17_903_2024_1_a.py", Student("김철수", "17", True), "2024_1_a.py"),
        ("สมศักดิ์_17_903_a.py", Student("สมศักดิ์", "17", False), "a.py"),
        ("de_la_cruz_17_903_a.py", Student("de_la_cruz", "17", False), "a.py"),
        ("20231234_17_903_a.py", Student("20231234", "17", False), "a.py"),
        ("anon_x9k2b_903_1_a.py", Student("", "anon_x9k2b", False), "1_a.py"),
        ("LATE_anon_X9k2b_903_a.py", Student("", "anon_X9k2b", True), "a.py"),
    ],
)
def test_a_site_s_name_tells_the_student(name, student, file):
    assert owners([name]) == {name: Owned(student, file)}


@settings(max_examples=50, derandomize=True)
@given(st.text("ab김0", min_size=1), st.booleans(), st.text("aL_1 -김", min_size=1))
def test_no_file_name_changes_whose_a_canvas_file_is(name, is_late, file):
    whole = f"{name}{'_LATE' * is_late}_17_903_{file}"
    assert owners([whole]) == {whole: Owned(Student(name, "17", is_late), file)}


def test_names_that_all_have_the_same_numbers_are_not_canvas_s(read):
    names = [f"hw_1_2024_{student}" for student in ("kim", "lee", "park")]
    found = read({f"{name}.py": b"print(1)" for name in names})
    assert found == {name: ({"sum": f"{name}.py"}, {}) for name in names}


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("20231234_김철수Sum.py", ["sum"]),
        ("RangeSum (1).java", ["range-sum"]),
        ("summary.py", []),
        ("Q01-2.py", ["q1"]),
        ("q1-1.py", ["q1"]),
        ("q11.py", ["q11"]),
        ("q1/src/main.c", ["q1"]),
        ("q1_q11.zip/q11.c", ["q11"]),
        ("sum_q1.py", ["sum", "q1"]),
    ],
)
def test_a_file_names_its_problem_in_whole_words(path, found):
    assert names_in(path, ["sum", "range-sum", "q1", "q11"]) == found


MAIN = b"int main() { return sum(); }"


@pytest.mark.parametrize(
    ("files", "parts"),
    [
        ({"a.py": b"1", "copy/b.py": b"1"}, ["a.py"]),
        ({"a.py": b"def main(): b = 1", "b.py": b"2"}, None),
        ({"sum.py": b"1", "sum_final.py": b"2"}, None),
        ({"sum.py": b"import os, util", "util.py": b"", "max.py": b"2"}, ["sum.py", "util.py"]),
        ({"sum.py": b"1", "test.py": b"import sum"}, ["sum.py"]),
        ({"sum.py": b"1", "test_sum.py": b"import sum"}, ["sum.py"]),
        ({"a.py": b"1", "aTest.py": b"from a import *"}, ["a.py"]),
        ({"a.py": b"1", "test.py": b"import a"}, None),
        ({"a.py": b"1", "b.py": b"2  # changed from a"}, None),
        ({"a.py": b"1", "b.py": b"import os\rimport a"}, ["b.py", "a.py"]),
        ({"a.js": b"1", "b.js": b"const a = require('./a')"}, ["b.js", "a.js"]),
        ({"a.mjs": b"1", "b.mjs": b"import {\n f\n} from './a.mjs'"}, ["b.mjs", "a.mjs"]),
        ({"a.py": b"", "b.py": b"import a", "sum.py": b"import b"}, ["sum.py", "a.py", "b.py"]),
        ({"sum.py": b"1", "main.py": b"print(sum([]))"}, ["sum.py"]),
        ({"sum.c": b"int sum();", "main.c": MAIN}, ["main.c", "sum.c"]),
        ({"sum.c": MAIN + b"\n", "main.c": MAIN}, ["sum.c"]),
        (
            {"a.c": b'#include "b.h"', "b.h": b'#include "c.h"', "c.h": b"", "d.h": b""},
            ["a.c", "b.h", "c.h"],
        ),
    ],
)
def test_a_program_has_the_files_that_it_uses_and_no_rival(files, parts):
    program = place(files, ["sum"], needs_name=False).programs.get("sum")
    assert (program and [program.entry, *sorted(program.files.keys() - {program.entry})]) == parts


def test_one_problem_s_program_may_use_another_s():
    files = {"q1.py": b"def f(): ...", "q2.py": b"from q1 import f"}
    programs = place(files, ["q1", "q2"], needs_name=True).programs
    assert [list(one.files) for one in programs.values()] == [["q1.py"], ["q2.py", "q1.py"]]
    files = {"q1.py": b"def f(): ...", "q2/main.py": b"from q1 import f"}
    assert place(files, ["q1", "q2"], needs_name=True).programs["q1"].entry == "q1.py"


def test_a_zipped_folder_of_students_is_not_one_student(read):
    assert list(read({"week/kim.py": "1", "week/lee.py": "2"})) == ["kim", "lee"]
    zips = {"week/kim.zip": zipped({"a.py": "1"}), "week/lee.zip": zipped({"b.py": "2"})}
    assert read(zips, ["a", "b"]) == {"kim": ({"a": "a.py"}, {}), "lee": ({"b": "b.py"}, {})}
    assert list(read({"kim/sum.py": "import util", "kim/util.py": ""})) == ["kim"]


def test_a_skipped_folder_is_listed_if_a_program_is_missing(read):
    [(programs, left)] = read({"kim/hw/CMakeCache.txt": "", "kim/hw/sum.c": MAIN}).values()
    assert (programs, list(left)) == ({}, ["hw"])


def test_what_cannot_be_placed_is_listed(read):
    files = {
        "Ann_1_assignsubmission_file/sum.py": "1",
        "Ann_1_assignsubmission_file/max.py": "2",
        "Ann_1_assignsubmission_file/max 2.py": "3",
        "Ann_1_assignsubmission_file/report.hwp": "",
        "Ann_2_assignsubmission_file/homework.py": "4",
        "Ann_2_assignsubmission_onlinetext/onlinetext.html": "<p>print(1)</p>",
        "notes.py": "",
    }
    several = "is one of several programs for max"
    assert read(files, ["sum", "max"]) == {
        "Ann_1": (
            {"sum": "sum.py"},
            {
                "max.py": several,
                "max 2.py": several,
                "report.hwp": "is in no language that judge knows",
            },
        ),
        "Ann_2": (
            {},
            {
                "homework.py": "has the name of no problem",
                "onlinetext": "was typed into the site, and is not a file",
            },
        ),
        None: ["notes.py"],
    }


def test_zips_from_korean_windows_and_macos_keep_their_names(read):
    mac = {unicodedata.normalize("NFD", "과제/합.py"): "1", "__MACOSX/과제/._합.py": "x"}
    project = {"과제\\합.py": "1", "과제\\venv\\pyvenv.cfg": "", "과제\\venv\\합.py": "2"}
    files = {
        "김철수_1_10_숙제.zip": zipped(project, "cp949"),
        "이영희_2_11_숙제.ZIP": zipped(mac, "utf-8"),
    }
    venv = {"숙제.zip/과제/venv": "is a build folder or a virtual environment, which is not read"}
    assert read(files, ["합", "곱"], encoding="utf-8") == {
        "김철수_1": ({"합": "합.py"}, venv),
        "이영희_2": ({"합": "합.py"}, {}),
    }


def test_a_bad_inner_zip_costs_only_its_own_student(read, monkeypatch):
    monkeypatch.setattr(zip_file, "MAX_BYTES", 5000)
    deep = zipped({"a.py": "1"})
    for _ in range(3):
        deep = zipped({"z.zip": deep})
    found = read(
        {
            "big/1.zip": zipped({"a.txt": " " * 3000}),
            "big/2.zip": zipped({"a.py": " " * 3000}),
            "cut.zip": zipped({"a.py": "1"})[:30],
            "deep.zip": deep,
            "good.zip": zipped({"a.py": " " * 3000}),
            "out.zip": zipped({"../a.py": "1"}),
        }
    )
    assert [name for name, (programs, _) in found.items() if programs] == ["good"]
    assert "unpacks to more than" in found["big"][1]["2.zip"]
    assert "is damaged" in found["cut"][1]["cut.zip"]
    assert list(found["deep"][1].values()) == ["is a zip inside 3 other zips"]
    assert "outside the folder" in found["out"][1]["out.zip"]


def test_a_download_that_was_unpacked_and_packed_again_is_the_same(read):
    files = {"lee_1_10_a.py": "1", "kim_LATE_2_text.html": ""}
    assert read({f"submissions/{name}": text for name, text in files.items()}) == read(files)
    with pytest.raises(BadInput, match="holds no hand-ins"):
        read({"sum.py": "1", "max.py": "2"}, ["sum", "max"])


def test_a_link_to_a_classmate_s_file_is_not_followed(write):
    root = write({"class/kim/a.py": "1", "class/lee/b.txt": ""})
    (root / "class/lee/a.py").symlink_to(root / "class/kim/a.py")
    _, lee = read_hand_ins(root / "class", ["sum"]).students
    assert (lee.programs, str(lee.not_placed["a.py"])) == ({}, "is a link, which is not followed")
