import csv
import io

from fixtures.summing import READ
from fixtures.zips import zipped

from judge.report.hand_ins.file_names import distinct_names

RIGHT, WRONG = "print(2 * int(input()))\n", "print(int(input()) ** 2)\n"
HIDDEN = {"problems/sum/cases/secret.in": "3\n71 72 73\n", "problems/sum/cases/secret.out": "216\n"}


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_a_zip_for_two_problems_gives_a_row_for_each_student(judge, doubling, summing, write):
    summing(files=HIDDEN)
    files = {
        "김철수_LATE_7_90_과제.zip": zipped(
            {"q1.py": RIGHT, "sum.py": READ + "print(sum(a))"}, "cp949"
        ),
        "lee_8_91_Q1-1.py": WRONG,
        "lee_8_92_=1+1.py": RIGHT,
    }
    write({"all.zip": zipped(files)})
    command = "submit", "q1=double", "sum", "all.zip", "--csv", "grades.csv", "--sources", "out"
    assert judge(*command).returncode == 1
    wanted = "student", "id", "late", "solved", "q1: verdict", "sum: verdict", "not placed"
    assert [[row[key] for key in wanted] for row in rows_of(doubling / "grades.csv")] == [
        ["lee", "8", "no", "0", "WA", "", "'=1+1.py: has the name of no problem"],
        ["김철수", "7", "yes", "2", "AC", "AC", ""],
    ]
    exported = doubling / "out/q1/python"
    assert (exported / "info.csv").read_bytes().startswith(b'"filename"')
    texts = [(exported / row["filename"]).read_text() for row in rows_of(exported / "info.csv")]
    assert texts == [WRONG, RIGHT]

    _, kim = judge(*command, "--json").json["students"]
    assert [one["judged_before"] for one in kim["solutions"]] == [True, True]
    (exported / "students/lee_8/Q1-1.py").write_text("changed")
    assert "would be replaced" in judge(*command).stderr


def test_feedback_shows_a_small_input_and_nothing_hidden(judge, summing, write):
    root = summing(files=HIDDEN)
    skips_first = READ + "print(sum(a[1:]))"
    crashes = READ + "raise ValueError('<script>' + str(a))"
    programs = {
        "Ann_1": ("a.py", skips_first),
        "Bob_2": ("a.py", skips_first.replace("a =", "b =").replace("a[", "b[") + "  # mine"),
        "=<b>Cy\x1b_3": ("secret_name.py", crashes),
        "Di_4": ("di.py", crashes),
        "Ed_5": ("a.py", "print("),
    }
    files = {f"{who}_assignsubmission_file/{name}": text for who, (name, text) in programs.items()}
    write({"all.zip": zipped(files)})
    done = judge("submit", "sum", "all.zip", "--csv", "g.csv", "--feedback", "out")
    assert "\x1b" not in done.stdout
    assert [line.split()[0] for line in done.stderr.splitlines()] == ["Wrote", "Wrote"]
    assert rows_of(root / "g.csv")[0]["student"] == "'=<b>Cy␛"
    pages = {one.stem: one.read_text("utf-8") for one in (root / "out/students").iterdir()}
    assert sorted(pages) == ["Ann_1", "Bob_2", "Di_4", "Ed_5", "_b_Cy__3"]
    teacher = (root / "out/teacher.html").read_text("utf-8")
    for page in *pages.values(), teacher:
        assert not any(text in page for text in ("<script", "<b>", "71 72", "71, 72"))
    assert '<pre tabindex="0">1\n1</pre>' in pages["Ann_1"]
    assert "&lt;script&gt;" in pages["Di_4"]
    assert "secret_name" not in pages["Di_4"]
    assert "SyntaxError" in pages["Ed_5"]

    [problem] = judge("submit", "sum", "all.zip", "--feedback", "out", "--json").json["problems"]
    groups = {(one["verdict"], one["input"] or "", one["count"]) for one in problem["mistakes"]}
    assert groups == {("WA", "1\n1", 2), ("RE", "1\n0", 2), ("CE", "", 1)}
    assert ["Ann_1/a.py", "Bob_2/a.py"] in problem["same"]


def test_programs_that_do_not_compile_are_grouped_by_their_error(judge, summing):
    programs = {
        "class/ann.py": "print(max([1]))",
        "class/bob.py": "\nprint(max([2]))",
        "class/cy.py": "print(",
        "class/di.c": "int main() { return x; }",
        "class/ed_2.c": "\nint main() {\n return x; }",
    }
    summing("rules: {forbid: [max]}", files=HIDDEN | programs)
    [problem] = judge("submit", "sum", "class", "--feedback", "out", "--json").json["problems"]
    assert [one["count"] for one in problem["mistakes"]] == [2, 2, 1]


def test_the_teacher_chooses_how_much_a_page_tells(judge, summing):
    root = summing("", {"class/ann.py": "print(sum(a[1:]))"}, HIDDEN)

    def page(*options):
        judge("submit", "sum", "class", "--feedback", "out", *options)
        return (root / "out/students/ann.html").read_text("utf-8")

    assert "<pre" not in page("--explain", "samples")
    assert "71 72 73" in page("--explain", "samples", "--show-hidden")
    fixed = page("--explain", "fix")
    assert ("Lines to look at" in fixed, 'class="added"' in fixed) == (True, True)


def test_a_page_has_no_advice_for_the_setter(judge, doubling, write):
    write({"class/ann.py": "import no_such_module"})
    judge("submit", "double", "class", "--feedback", "out", "--show-hidden")
    page = (doubling / "out/students/ann.html").read_text("utf-8")
    assert "is not available where your program is judged" in page


def test_a_checker_that_fails_on_one_program_loses_no_other(judge, write):
    root = write(
        {
            "problems/p/problem.yaml": """
                check: {program: check.py, protocol: testlib}
                reference: right.py
                input: {fields: {n: {min: 1, max: 2}}}
            """,
            "problems/p/check.py": """
                import sys
                input, output, answer = (open(path).read().strip() for path in sys.argv[1:4])
                sys.exit(3 if (input, output) == ("1", "crash") else output != answer)
            """,
            "problems/p/cases/secret.in": "2\n",
            "problems/p/cases/secret.out": "4\n",
            "solutions/p/right.py": RIGHT,
            "class/ann.py": "print('crash' if input() == '1' else 0)",
            "class/bob.py": "print(0)",
        }
    )
    done = judge("submit", "p", "class", "--feedback", "out", "--json")
    mistakes = done.json["problems"][0]["mistakes"]
    assert sum(one["count"] for one in mistakes if one["case"] is None) == 2
    assert len(list((root / "out/students").iterdir())) == 2


def test_an_explanation_that_fails_loses_no_page(judge, summing):
    scripts = {"class/ann.py": "print(0)", "class/bob.py": "print(sum(a))"}
    root = summing("", scripts | {"solutions/sum/right.py": "print(216) if n == 3 else"}, HIDDEN)
    done = judge("submit", "sum", "class", "--feedback", "out", "--explain", "lines", "--json")
    assert [one["name"] for one in done.json["not_explained"]] == ["ann/ann.py"]
    assert "Wrong answer" in (root / "out/students/ann.html").read_text("utf-8")
    assert "Accepted" in (root / "out/students/bob.html").read_text("utf-8")


def test_points_are_added_up_and_a_sheet_that_was_worked_on_is_kept(judge, doubling, write):
    spec = "groups: [{name: low, points: 4, cases: ['1']}, {name: high, points: 6, cases: ['2']}]"
    write({"problems/double/problem.yaml": spec, "class/kim/a.py": RIGHT, "class/kim/b.py": WRONG})
    command = "submit", "a=double", "b=double", "class", "--csv", "g.csv"
    assert [judge(*command).returncode for _ in range(2)] == [1, 1]
    [row] = rows_of(sheet := doubling / "g.csv")
    assert (row["total points"], row["b: points"], row["b: group high"]) == ("14", "4", "0")
    sheet.write_bytes(sheet.read_bytes().replace(b'"solved",', b'"solved","my points",'))
    assert "is not a sheet as judge wrote it" in judge(*command).stderr


def test_a_page_that_is_not_ours_stops_the_command_before_any_judging(judge, doubling, write):
    write({"class/kim.py": RIGHT, "out/students/kim.html": "my notes"})
    done = judge("submit", "double", "class", "--feedback", "out")
    assert (done.returncode, done.stdout) == (2, "")
    assert (doubling / "out/students/kim.html").read_text() == "my notes"


def test_names_of_files_are_plain_and_distinct():
    names = distinct_names(["Kim", "kim", "../x", "NUL", "-rf", "", "가" * 99 + "_7"])
    assert names == ["Kim", "2_kim", "_x", "_NUL", "rf", "_", "가" * 49 + "_7"]
