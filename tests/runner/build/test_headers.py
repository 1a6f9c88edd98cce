import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from judge import judge_file, load_problem
from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.model.source import Source
from judge.runner.build import precompiled
from judge.runner.runner import Runner, RunOptions
from judge.storage.languages.built_in import BUILT_IN
from judge.storage.sources import read_solution

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("g++"), reason="needs GNU's g++"
)

CASES = {"c/1.in": "1 2\n", "c/1.out": "3\n"}
PRINT = '#include <stdio.h>\nint main() { printf("%d\\n", VALUE); }\n'


def test_local_headers_work_as_in_the_users_own_shell(write, judge, tmp_path):
    write(
        CASES
        | {
            "lib/one.h": '#pragma once\r\n#include "two.cpp"\r\n#include "one.h"\r\n'.encode(
                "utf-16"
            ),
            "lib/two.cpp": "int two() { return 2; }",
            "my/디 버그.h": "#define VALUE two() + 1",
            "my/a.cpp": f'#include "../lib/one.h"\n  # include "디 버그.h"\n{PRINT}',
            "my/b.cpp": f'#ifdef LOCAL\n#include "absent.h"\n#endif\n#include <acl/all>\n{PRINT}',
            "my/c.cpp": '#include "bad.h"',
            "my/bad.h": "\noops",
            "shelf/acl/all": "#define VALUE 3",
        }
    )
    env = {"CPLUS_INCLUDE_PATH": "shelf"}
    outcome = judge("run", "c", "my/a.cpp", "my/b.cpp", "my/c.cpp", "--json", env=env)
    assert list(outcome.verdicts.values()) == ["AC", "AC", "CE"]
    assert outcome.json["solutions"][2]["cases"][0]["message"].startswith("my/bad.h:2")
    write({"shelf/acl/all": "#define VALUE 4", "my/디 버그.h": "#define VALUE 4"})
    outcome = judge("run", "c", "my/a.cpp", "my/b.cpp", "--json", env=env)
    assert list(outcome.verdicts.values()) == ["WA", "WA"]


def test_a_cases_files_are_never_headers(write, judge, tmp_path):
    names = {"a.cpp": '"c/1.out"', "b.cpp": '"link.h"', "c.cpp": "<c/1.out>"}
    write(CASES | {name: f"int VALUE =\n#include {how}\n;\n{PRINT}" for name, how in names.items()})
    (tmp_path / "link.h").symlink_to("c/1.out")
    outcome = judge("run", "c", *names, "--json", env={"CPLUS_INCLUDE_PATH": str(tmp_path)})
    assert outcome.verdicts == dict.fromkeys(names, "CE")


def test_a_students_file_is_judged_alone_and_the_hint_says_why(write, judge, tmp_path):
    write(CASES | {"class/kim.cpp": f'#include "lee.h"\n{PRINT}', "class/lee.h": "#define VALUE 3"})
    assert list(read_solution(tmp_path / "class/kim.cpp", headers=False).files) == ["kim.cpp"]
    write({"kim.cpp": f'#include "lee.h"\n{PRINT}'})
    (case,) = judge("run", "c", "kim.cpp", "--json").cases
    assert "'lee.h' was not found" in case["hint"]
    assert "a student's file is judged alone" in case["hint"]


def test_a_library_with_no_bits_header_gets_ours(write, judge, tmp_path):
    """As on macOS. Here, GCC's own is hidden by searching copies of its folders without it."""
    asked = subprocess.run(
        ["g++", "-xc++", "-E", "-v", "/dev/null"], capture_output=True, text=True, check=True
    )
    flags = "-nostdinc"
    for line in (
        asked.stderr.partition("<...> search starts here:")[2].partition("End of")[0].split()
    ):
        folder = tmp_path / line
        if (folder / "bits/stdc++.h").exists():
            folder = shutil.copytree(folder, tmp_path / "copy")
            (folder / "bits/stdc++.h").unlink()
        flags += f" -isystem {folder}"
    settings = f"cpp: {{build: '{{tool}} -std=gnu++17 {flags} -o main.exe {{sources}}'}}"
    code = "#include <bits/stdc++.h>\nint main() { std::cout << std::gcd(6, 9); }"
    write(CASES | {"config/judge/languages.yaml": settings, "a.cpp": code})
    assert (tmp_path / "copy").is_dir()
    env = {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    assert judge("run", "c", "a.cpp", "--json", "--no-sandbox", env=env).verdicts == {"a.cpp": "AC"}


@pytest.fixture
def quick_headers(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(precompiled, "_LIBRARY", "bits/c++config.h")  # the real one takes 8 s
    return lambda: sorted(path.name for path in tmp_path.glob("cache/judge/builds/**/*.gch"))


def test_a_precompiled_header_changes_no_verdict(write, tmp_path, monkeypatch, quick_headers):
    monkeypatch.setattr(precompiled, "_PAYS_AFTER", 0)
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(tmp_path / "shelf"))
    code = """
#include <bits/c++config.h>
#include <vector>
#include <mine.h>
int main() { std::vector<int> v(1); v[1]; __builtin_puts(VALUE); }"""
    write(CASES | {"a.cpp": code, "debug.cpp": f"#define _GLIBCXX_DEBUG\n{code}"})
    write({"shelf/mine.h": '#define VALUE "3"'})
    problem = load_problem(tmp_path / "c")
    verdicts = [judge_file(problem, tmp_path / name).verdict for name in ("a.cpp", "debug.cpp")]
    assert verdicts == ["AC", "RE"]
    assert quick_headers() == ["c++config.h.gch"]
    write({"shelf/mine.h": '#define VALUE "4"'})
    assert judge_file(problem, tmp_path / "a.cpp").verdict == "WA"


@pytest.mark.parametrize(("count", "made"), [(4, []), (5, ["c++config.h.gch"])])
def test_the_header_comes_first_when_enough_builds_are_known(quick_headers, count, made):
    texts = [f"#include <bits/c++config.h>\n// {number}" for number in range(count)]
    texts += ["int main() {}"]
    with open_runner(Settings()) as runner:
        runner.builder.precompile_for(
            Source("a", {"a.cpp": one.encode()}, "a.cpp") for one in texts
        )
    assert quick_headers() == made


def test_options_for_the_linker_do_not_keep_the_header_from_being_made(quick_headers):
    cpp = next(one for one in BUILT_IN if one.name == "cpp")
    languages = (replace(cpp, build=(*cpp.build, "-Wl,--as-needed")),)
    texts = [b"#include <bits/c++config.h>\n// %d" % number for number in range(5)]
    with Runner(RunOptions(languages=languages, jobs=1)) as runner:
        runner.builder.precompile_for(Source("a", {"a.cpp": one}, "a.cpp") for one in texts)
    assert quick_headers() == ["c++config.h.gch"]


TESTLIB = """
#ifndef TESTLIB
#define TESTLIB
#ifndef VALUE
#define VALUE %d
#endif
void registerGen() {}
const char *made_with = __BASE_FILE__;
#endif
"""
USES_TESTLIB = """
#include "testlib.h"
#include "testlib.h"
#include <stdio.h>
int main() { registerGen(); printf("%d %s", VALUE, made_with); }
"""


def test_testlib_is_precompiled_at_its_first_use(write, tmp_path, quick_headers):
    def output(name):
        (result,) = judge_file(load_problem(tmp_path / "c"), tmp_path / name).results
        return result.actual.text

    write(CASES | {"testlib.h": TESTLIB % 1, "a.cpp": USES_TESTLIB, "other/a.cpp": USES_TESTLIB})
    write({"other/testlib.h": TESTLIB % 2, "own.cpp": f"#define VALUE 7{USES_TESTLIB}"})
    assert output("a.cpp") == "1 all.h"
    assert quick_headers() == ["c++config.h.gch", "testlib.h.gch"]
    assert output("own.cpp") == "7 ./own.cpp"
    assert output("other/a.cpp") == "2 all.h"
