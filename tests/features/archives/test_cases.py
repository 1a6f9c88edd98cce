"""The cases of an archive's problem, and that a learner is never blamed for the archive."""

import shutil
import sys
from pathlib import Path

import pytest
from fixtures.archives import GENERATOR, READ, needs_compiler
from fixtures.validators import validator_text

PROBLEM = "ac/testcase/boj/1000"
TESTLIB = Path(sys.prefix, "testlib/rbx/resources/predownloaded/testlib.h")
LARGE = "print(20000); print(*range(20000))"
AT_MOST_THREE = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); return n > 3; }'


def run(judge, file="right.py", *flags):
    return judge("run", PROBLEM, file, "--json", *flags)


def dropped(outcome):
    return {one["name"]: one["reason"] for one in outcome.json["dropped"]}


def test_every_kind_of_case_is_judged_by_the_path_alone(archive, judge):
    extra = {"testcase_1.txt": "1\r\n-7", "additional_1.in": "1\n8\n", "singlegen_big.py": LARGE}
    archive(extra | {"singlegen_known.py": "print('1\\n4')", "singlegen_known.py.out": "4\n"})
    outcome = run(judge)
    names = [case["name"] for case in outcome.cases]
    assert (outcome.returncode, outcome.json["problem"]) == (0, "boj/1000")
    assert (names[:2], names[-1]) == (["sample_1", "singlegen_known"], "singlegen_big")
    assert {"testcase_1", "additional_1", "generator_random-1"} < set(names)
    assert outcome.json["coverage"] == "full"
    assert outcome.json["solutions"][0]["limits"]["cpu_s"] == 3.5
    assert run(judge, "wrong.py").verdicts == {"wrong.py": "WA"}


def test_cases_are_the_same_from_the_cache_without_it_and_after_damage(archive, judge, tmp_path):
    archive()

    def results(cache):
        done = judge("submit", PROBLEM, "wrong.py", "--json", env={"XDG_CACHE_HOME": str(cache)})
        [solution] = done.json["solutions"]
        return solution["cases_hash"], [case["verdict"] for case in solution["cases"]]

    first = results(tmp_path / "cache")
    [entry] = (tmp_path / "cache/judge/made-cases").iterdir()
    made_at = (entry / "cases.json").stat().st_mtime_ns
    assert results(tmp_path / "cache") == first
    assert (entry / "cases.json").stat().st_mtime_ns == made_at
    next(path for path in entry.iterdir() if path.read_text() == "5\n").write_text("6\n")
    assert results(tmp_path / "cache") == first
    assert results(tmp_path / "right.py") == first  # no folder can be made there


@pytest.mark.parametrize(
    ("changes", "flags", "coverage", "words"),
    [
        ({}, [], "small", "speed was not tested"),
        ({}, ["--samples"], "samples", "Leave out --samples"),
        ({"correct_a.py": None}, [], "samples", "`judge adopt boj/1000 FILE`"),
        ({"correct_a.py": None}, ["--against", "right.py"], "small", "speed was not tested"),
    ],
)
def test_coverage_is_told(archive, judge, changes, flags, coverage, words):
    archive(changes)
    assert run(judge, "right.py", *flags).json["coverage"] == coverage
    assert words in " ".join(judge("run", PROBLEM, "right.py", *flags).stdout.split())


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"correct_a.py": None, "sample_1.out": None}, "no reference solution"),
        ({"metadata.yaml": "isSpecialJudge: true"}, "has no checker"),
        ({"correct_a.py": "exit(1)", "sample_1.out": None}, "every case was dropped"),
    ],
)
def test_with_nothing_to_judge_by_it_says_what_is_missing(archive, judge, changes, words):
    archive(changes)
    outcome = run(judge)
    assert (outcome.returncode, words in outcome.stderr) == (2, True)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"correct_a.py": READ + "print(max(a) // (n != 2))"}, "got RE"),
        ({"correct_b.py": READ + "print(max(a) + (n == 2))"}, "disagree"),
        ({"correct_0.py": READ + "print(min(a))"}, "on sample_1, correct_0.py got WA"),
        ({"generator_flood.py": "for _ in range(99): print('1' * 2**20)"}, "printed more"),
        ({"generator_crash.py": "1 / 0"}, "ZeroDivisionError"),
    ],
)
def test_a_fault_of_the_archive_costs_cases_and_never_a_verdict(archive, judge, changes, words):
    archive(changes)
    outcome = run(judge)
    assert outcome.verdicts == {"right.py": "AC"} and len(outcome.cases) > 15
    assert outcome.json["dropped"] and all(words in one for one in dropped(outcome).values())
    [verified] = judge("verify", PROBLEM, "--json").json["problems"]
    assert any(words in error for error in verified["errors"])


PRODUCT = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n * n); }'
TABLE = """#include <cstdio>
#include <vector>
int main() {
    std::vector<long long> squares;
    for (long long n = 0; n <= 46340; n++) squares.push_back(n * n);
    int n;
    scanf("%d", &n);
    printf("%lld", squares[n]);
}"""


@needs_compiler
@pytest.mark.parametrize(("name", "code"), [("correct_a.c", PRODUCT), ("correct_a.cpp", TABLE)])
def test_a_lone_reference_that_overflows_blames_no_right_solution(
    archive, judge, write, name, code
):
    inputs = {"testcase_1.txt": "46340\n", "testcase_2.txt": "46341\n", "sample_1.in": "3\n"}
    others = {"correct_a.py": None, "generator_random.py": None, "sample_1.out": "9\n"}
    archive({name: code, **inputs, **others})
    write({"right.py": "print(int(input()) ** 2)"})
    outcome = run(judge)
    assert (outcome.verdicts, len(outcome.cases)) == ({"right.py": "AC"}, 2)
    assert dropped(outcome) == {
        "testcase_2": f"{name} overflows a signed integer, or reads outside a container"
    }


def test_an_input_that_is_too_slow_for_the_reference_is_dropped(archive, judge):
    slow = READ + "import time\nwhile n > 99 and time.process_time() < 5: pass\nprint(max(a))"
    archive({"correct_a.py": slow, "singlegen_big.py": LARGE}, id="koi/1")
    outcome = judge("run", "ac/testcase/koi/1", "right.py", "--json", "--time-limit", 60)
    assert (list(dropped(outcome)), outcome.json["coverage"]) == (["singlegen_big"], "small")


@needs_compiler
def test_every_input_passes_the_validator(archive, judge, write):
    archive({"validator.cpp": AT_MOST_THREE, "sample_2.in": "4\n1 2 3 4\n", "sample_2.out": "4\n"})
    write({"short.py": READ + "print(max(a[:3]))"})
    outcome = run(judge, "short.py")
    assert outcome.verdicts == {"short.py": "AC"}
    assert "sample_2" in dropped(outcome) and len(outcome.cases) > 5


def test_a_generator_runs_in_the_sandbox(archive, judge, tmp_path):
    archive({"generator_random.py": f"open('{tmp_path}/escaped', 'w')\n{GENERATOR}"})
    if judge("submit", PROBLEM, ".", "--json").stderr.startswith("warning: there is no sandbox"):
        pytest.skip("this machine has no sandbox")
    assert not (tmp_path / "escaped").exists()
    assert "PermissionError" in dropped(run(judge))["generator_random-1"]


def test_a_link_out_of_the_archive_is_refused(archive, judge, tmp_path):
    archive()
    (tmp_path / PROBLEM / "testcase_1.txt").symlink_to(tmp_path / "right.py")
    assert "outside the archive" in run(judge).stderr


def test_judging_stops_after_two_timeouts_or_when_asked(archive, judge, write):
    archive()
    write({"slow.py": "import time\nwhile time.process_time() < 5: pass"})
    assert len(run(judge, "slow.py", "--time-limit", "100ms").cases) == 2
    assert (
        "skipped after 2 timeouts" in judge("run", PROBLEM, "slow.py", "--time-limit", 0.1).stdout
    )
    verdicts = [case["verdict"] for case in run(judge, "wrong.py", "--fail-fast").cases]
    assert verdicts.index("WA") == len(verdicts) - 1 < len(run(judge, "wrong.py").cases) - 1


def test_verify_holds_references_and_rejected_files_to_their_names(added, archive, judge):
    archive({"rejected_lucky.py": READ + "print(sorted(a)[-1])"}, "boj/1001")
    added({"rejected_zero.py": READ + "print(max(0, *a))"})
    problems = judge("verify", "ac", "--json").json["problems"]
    assert {one["problem"]: one["ok"] for one in problems} == {"boj/1000": True, "boj/1001": False}


def test_a_workspace_adds_cases_a_statement_and_a_reference(added, judge, write):
    added({"correct_a.py": None})
    write(
        {
            "problems/boj/1000/problem.yaml": "reference: trusted.py",
            "problems/boj/1000/statement.md": "Print the largest.",
            "problems/boj/1000/cases/mine.in": "1\n77\n",
            "problems/boj/1000/cases/mine.out": "77\n",
            "solutions/boj/1000/trusted.py": READ + "print(sorted(a)[-1])",
        }
    )
    names = [case["name"] for case in judge("run", "solutions/boj/1000/trusted.py", "--json").cases]
    assert {"sample_1", "mine", "generator_random-1"} < set(names)
    assert judge("show", "boj/1000", "--json").json["statement"] == "Print the largest.\n"
    assert "boj" not in [one["problem"] for one in judge("list", "--json").json["problems"]]
    saved = judge("stress", "boj/1000", "wrong.py", "--save", "--json").json["saved"]
    assert Path(saved).parent.parts[-3:] == ("testcases", "boj", "1000")


def test_output_only_has_one_case_with_no_input(archive, judge, write):
    nothing = dict.fromkeys(["generator_random.py", "sample_1.in", "sample_1.out"])
    archive(
        nothing | {"metadata.yaml": "timeLimitMs: 0\noutputOnly: true", "correct_a.py": "print(7)"}
    )
    write({"seven.py": "print(7)"})
    outcome = run(judge, "seven.py")
    assert (outcome.returncode, len(outcome.cases), outcome.json["coverage"]) == (0, 1, "full")


@needs_compiler
@pytest.mark.skipif(not TESTLIB.exists(), reason="`make test` installs a stock testlib.h")
def test_a_validator_gives_a_tiny_failing_input_and_catches_a_slow_solution(archive, judge, write):
    validator = """
        #include "testlib.h"
        int main(int argc, char** argv) {
            registerValidation(argc, argv);
            int n = inf.readInt(1, 100000, "n");
            inf.readEoln();
            inf.readInts(n, -1000, 1000, "a");
            inf.readEoln();
            inf.readEof();
        }
    """
    positive = GENERATOR.replace("-9, 3", "1, 9")
    folder = archive({"validator.cpp": validator, "generator_random.py": positive})
    (folder / "third_party/testlib").mkdir(parents=True)
    shutil.copy(TESTLIB, folder / "third_party/testlib")
    outcome = run(judge, "wrong.py")
    shrunk = outcome.json["solutions"][0]["shrunk"]
    assert (shrunk["input"], shrunk["expected"], shrunk["actual"]) == ("1\n-1\n", "-1\n", "0\n")
    assert all(case.get("drawn") for case in outcome.cases if case["verdict"] == "WA")
    shown = " ".join(judge("run", PROBLEM, "wrong.py").stdout.split())
    assert "fails only on cases that we drew" in shown
    assert "Only correct_a.py gave the answer" in shown
    assert "judge archive set-aside boj/1000 --case drawn-" in shown

    write({"slow.py": READ + "print(max(x for x in a for _ in range(n)))"})
    outcome = run(judge, "slow.py", "--time-limit", "300ms")
    assert (outcome.verdicts, outcome.json["coverage"]) == ({"slow.py": "TLE"}, "full")


def test_a_users_case_never_outweighs_the_reference(added, judge, write):
    added()
    write({"problems/boj/1000/cases/my.in": "2\n7 9 \n", "problems/boj/1000/cases/my.out": "7\n"})
    outcome = judge("run", "boj/1000", "right.py")
    assert (outcome.returncode, "my.in: the reference" in outcome.stderr) == (2, True)
    write({"problems/boj/1000/problem.yaml": "io: {output: a.out}"})
    assert "cannot have `io`" in judge("run", "boj/1000", "right.py").stderr


def test_adopting_checks_against_the_archives_reference_or_says_that_it_could_not(
    added, archive, judge, write
):
    archive({"correct_a.py": None, "sample_1.out": None}, "boj/1001")
    added()
    write({"broken.py": "def ("})
    assert judge("adopt", "boj/1000", "wrong.py").returncode == 1
    assert judge("adopt", "boj/1001", "broken.py").returncode == 1
    assert "It was not checked" in judge("adopt", "boj/1001", "right.py").stdout
    assert "The answers come from your accepted.py" in judge("run", "1001", "wrong.py").stdout


def test_two_cases_of_one_name_both_count(archive, judge):
    archive(
        {
            "generator_random.py": None,
            "singlegen_a.py": "print('1\\n-1')",
            "singlegen_a.in": "1\n1\n",
        }
    )
    verdicts = {case["name"]: case["verdict"] for case in run(judge, "wrong.py").cases}
    assert verdicts == {"sample_1": "AC", "singlegen_a": "AC", "singlegen_a~2": "WA"}


def test_a_folder_of_pairs_is_not_taken_for_an_archives_problem(write, judge):
    files = {"1.in": "", "1.ans": "1", "generator.py": "", "correct.py": "print(1)"}
    write({f"testcase/week1/sum/{name}": text for name, text in files.items()})
    done = judge("run", "testcase/week1/sum/correct.py", "--json")
    assert (done.json["problem"], done.returncode) == ("sum", 0)


@needs_compiler
@pytest.mark.parametrize(
    ("reference", "left_out"),
    [
        ("print(len(open(0).read().split()[0]))", {"testcase_1"}),
        ("print(len(input()))", set()),
    ],
    ids=["reads words", "reads lines"],
)
def test_an_empty_text_that_the_reference_skips_blames_nobody(
    archive, judge, write, testlib, reference, left_out
):
    """The second input's empty line is a list with no items, which any program may skip."""
    validator = validator_text("""
        inf.readLine("[a-z]*", "text");
        int n = inf.readInt(0, 5, "n"); inf.readEoln();
        inf.readInts(n, 1, 9, "a"); inf.readEoln();
        inf.readInt(1, 9, "k"); inf.readEoln();
    """)
    inputs = {"testcase_1.txt": "\n1\n7\n3\n", "testcase_2.txt": "ab\n0\n\n3\n"}
    sample = {"sample_1.in": "abc\n1\n7\n3\n", "sample_1.out": "3\n"}
    programs = {"validator.cpp": validator, "correct_a.py": reference, "generator_random.py": None}
    archive(inputs | sample | programs)
    write({"ac/third_party/testlib/testlib.h": testlib, "right.py": "print(len(input()))"})
    outcome = run(judge)
    assert outcome.verdicts == {"right.py": "AC"}
    assert {name for name in dropped(outcome) if name.startswith("testcase")} == left_out
