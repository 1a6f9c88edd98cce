"""`stress --each`, on a class whose programs add two numbers."""

import zipfile

import pytest

READ = "a, b = map(int, input().split())\n"
SPEC = """
reference: reference.py
input:
  lines: [a b]
  fields: {a: {min: 0, max: 1000000}, b: {min: 0, max: 1000000}}
"""


@pytest.fixture
def each(judge, write):
    def searched(programs, *options, reference="a + b", spec=SPEC):
        write(
            {
                "problems/sum/problem.yaml": spec,
                "problems/sum/cases/sample-1.in": "1 2\n",
                "problems/sum/cases/sample-1.out": "3\n",
                "problems/sum/cases/large.in": "1000000 999999\n",
                "problems/sum/cases/large.out": "1999999\n",
                "solutions/sum/reference.py": f"{READ}print({reference})",
                **{f"class/{name}.py": f"{READ}print({one})" for name, one in programs.items()},
            }
        )
        return judge("stress", "sum", "class", "--each", *options)

    return searched


def exposed(found):
    return {one["input"]: [its["name"] for its in one["solutions"]] for one in found["inputs"]}


def saved(root):
    return {one.read_text() for one in root.glob("testcases/sum/*")}


def test_few_inputs_expose_the_accepted_and_are_kept_only_when_asked(each, judge, tmp_path):
    programs = {
        "right": "b + a",
        "rare": "a + b + (a == 7345)",
        "copy": "a + b + (a == 7345)",
        "both": "a + b + (a == 7345) + (a == b)",
        "rejected": "a - b",
    }
    done = each(programs, "--json")
    assert (done.returncode, done.json["files"], done.json["accepted"]) == (1, 5, 4)
    assert exposed(done.json) == {"7345 0\n": ["both.py", "copy.py", "rare.py"]}
    assert [one["after"]["verdict"] for one in done.json["changes"]] == ["WA"] * 3
    assert not saved(tmp_path)
    assert "judge submit sum class" in each(programs, "--save").stdout
    assert saved(tmp_path) == {"7345 0\n", "7345\n"}
    verdicts = judge("submit", "sum", "class", "--json").verdicts
    assert [name for name, verdict in verdicts.items() if verdict == "AC"] == ["right.py"]


def test_a_wrong_reference_is_not_saved_and_hides_no_real_fault(each, tmp_path):
    programs = {f"right{number}": f"a + b + {number} * 0" for number in range(4)}
    programs["equal"] = "a + b + (a == b)"
    found = each(programs, "--save", "--json", "--runs=20", reference="a + b or 9").json
    assert (found["disputed"]["input"], found["disputed"]["most_disagree"]) == ("0 0\n", True)
    assert exposed(found) == {"1 1\n": ["equal.py"]}
    assert saved(tmp_path) == {"1 1\n", "2\n"}


def test_an_input_that_may_be_invalid_exposes_nobody(each):
    spec = SPEC + "  unchecked: [a and b have no common factor]\n"
    done = each({"equal": "a + b + (a == b)"}, "--json", "--runs=20", spec=spec)
    assert (done.returncode, done.json["inputs"], done.json["doubtful"]) == (0, [], ["equal.py"])


def test_points_are_shown_before_and_after_and_other_files_are_listed(each, write):
    write({"class/park.hwp": "", "class/broken.py": "print("})
    spec = SPEC + "groups: [{name: all, points: 100}]\n"
    done = each({"crash": "a + b + 0 // (a - b)"}, "--runs=20", spec=spec)
    assert "crash.py  AC 100 → RE 0" in done.stdout
    assert "park.hwp was not judged" in done.stdout
    assert "1 of 3 accepted" in done.stdout


def test_a_zip_of_doctest_solutions_with_a_reference_that_breaks_the_rules(judge, write, tmp_path):
    write(
        {
            "problems/top/problem.yaml": "reference: reference.py\nrules: {forbid: [max]}",
            "problems/top/cases/1.doctest": ">>> top([3, -1, 3])\n3\n>>> top([-9, 8, 0])\n8\n",
            "solutions/top/reference.py": "def top(items): return max(items)",
        }
    )
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as zipped:
        zipped.writestr("kim/a.py", "def top(items): return sorted([0, *items])[-1]")
        zipped.writestr("kim/b.py", "print('another problem')")
        zipped.writestr("lee/a.py", "def top(items): return sorted(items)[-1]")
        zipped.writestr("park/report.pdf", "no program")
    done = judge("stress", "a=top", "class.zip", "--each", "--save", "--json").json
    assert (done["files"], len(done["not_judged"])) == (2, 1)
    [found] = done["inputs"]
    assert [one["name"] for one in found["solutions"]] == ["kim/a.py"]
    assert found["saved"].endswith(".doctest")
    assert judge("submit", "a=top", "class.zip").returncode == 1


def test_a_program_that_never_ends_on_a_small_input(each):
    spec = SPEC + "limits: {time: 0.3s}\n"
    programs = {"loop": "a + b if a else [0 for _ in iter(int, 1) if _]", "right": "a + b"}
    [found] = each(programs, "--json", spec=spec).json["inputs"]
    assert [(one["name"], one["verdict"]) for one in found["solutions"]] == [("loop.py", "TLE")]
