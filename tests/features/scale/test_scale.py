"""Real runs. Classes come from exact counts, so no assertion rests on the machine's speed."""

import pytest

LIST = """
    function: solution(a)
    input:
      size: n
      fields:
        n: {type: int, min: 1, max: 200}
        a: {type: list, length: n, min: 1, max: 1000}
"""
NUMBER = "input: {size: n, fields: {n: {type: int, min: 1, max: 60}}}\n"
PAIRS = """
    def solution(a):
        seen = 0
        for i in range(len(a)):
            for j in range(i):
                seen += a[i] < a[j]
        return seen
"""
KNAPSACK = """
    input:
      fields:
        N: {type: int, min: 1, max: 5000}
        W: {type: int, min: 1, max: 100000}
"""
TABLE = """
    n, w = map(int, open(0).read().split())
    best = [1000 + room for room in range(w)]
    for item in range(n):
        for room in range(w):
            best[room] += 1
"""
TREE = """
    function: {call: solution(root), types: {root: TreeNode}}
    input:
      fields:
        n: {type: int, min: 1, max: 150}
        root: {type: binary-tree, nodes: n, min: 0, max: 0}
"""
DEPTH = """
    def solution(root):
        return 1 + max(solution(root.left), solution(root.right)) if root else 0
"""
LOOP = "n = int(input())\nfor i in range(n):\n    print(i)\n"


@pytest.fixture
def scale(judge, write):
    def run(spec, files, *options, budget="0.2s"):
        write({"p/problem.yaml": spec, **files})
        return judge("scale", "./p", *files, "--budget", budget, *options, env={"COLUMNS": "80"})

    return run


def test_naive_search_is_exponential_and_breaks_the_limit(judge):
    done = judge("scale", "perfect-crime", "dfs_naive.py", "--budget", "0.5s", "--json")
    (naive,) = done.json["solutions"]
    assert (done.returncode, naive["time_class"], naive["steps_class"]) == (0, "exp", "exp")
    assert naive["time_base"] == 2
    assert naive["time_limit_at"] < done.json["size"]["most"] == 40


def test_a_cost_is_named_in_every_size(scale):
    (found,) = scale(KNAPSACK, {"table.py": TABLE}, "--json").json["solutions"]
    assert (found["time_formula"], found["memory_formula"]) == ("N*W", "W")
    assert (found["time_by_field"], found["memory_by_field"]["N"]) == ({"N": "n", "W": "n"}, "1")
    assert found["time_limit_at"] <= 5000 and found["memory_limit_at"] is None


def test_one_field_grows_and_the_rest_are_said_to_be_held(scale):
    (found,) = scale(KNAPSACK, {"table.py": TABLE}, "--json", "--field", "W").json["solutions"]
    assert (found["time_formula"], list(found["held"])) == ("W", ["N"])
    assert {point["sizes"]["N"] for point in found["points"]} == {found["held"]["N"]}
    refused = scale(KNAPSACK, {"table.py": TABLE}, "--field", "K")
    assert refused.returncode == 2 and "Choose from: N, W" in refused.stderr


def test_a_function_is_measured_within_the_bounds(scale):
    (found,) = scale(LIST, {"pairs.py": PAIRS}, "--json").json["solutions"]
    sizes = [point["size"] for point in found["points"]]
    assert (found["time_formula"], found["memory_formula"]) == ("n^2", "1")
    assert sizes == sorted(set(sizes)) and sizes[0] == 1 and sizes[-1] <= 200
    assert found["time_limit_at"] is None


def test_memory_is_taken_on_the_shape_that_recurses_deepest(scale):
    (found,) = scale(TREE, {"depth.py": DEPTH}, "--json").json["solutions"]
    assert (found["time_formula"], found["memory_formula"]) == ("n", "n")


def test_a_number_that_lets_it_leave_early_does_not_make_it_constant(scale):
    spec = (
        LIST.replace("solution(a)", "solution(a, k)") + "        k: {type: int, min: 1, max: n}\n"
    )
    early = "def solution(a, k):\n    return len(a) % k or sum(x * x for x in a)\n"
    (found,) = scale(spec, {"early.py": early}, "--json").json["solutions"]
    assert found["time_formula"] in ("n", None)


def test_no_class_contradicts_a_stored_case(scale, write):
    write({"p/cases/odd.in": "59\n", "p/cases/odd.ans": "\n"})
    stalls = {"stalls.py": LOOP + "while n == 59: pass\n"}
    (found,) = scale(NUMBER, stalls, "--json", "--time-limit", "200ms").json["solutions"]
    assert (found["time_limit_at"], found["time_formula"]) == (59, None)


def test_a_crash_is_shown_with_its_size_and_the_curve_stops_below_it(scale):
    done = scale(NUMBER, {"[red]긴 이름.py": LOOP + "assert n < 30\n"})
    assert done.returncode == 0
    assert "● [red]긴 이름.py  n  " in done.stdout
    assert "RE at n = 3" in done.stdout and "AssertionError" in done.stdout
    assert max(map(len, done.stdout.splitlines())) < 80


EVEN = "input: {size: n, fields: {n: {type: int, min: 1, max: 60}}, unchecked: [n is even]}\n"
ONLY_EVEN = LOOP + "assert n % 2 == 0\n"


def test_a_crash_on_an_input_that_the_reference_refuses_is_no_failure(scale, write):
    write({"p/solutions/right.py": ONLY_EVEN})
    done = scale(EVEN + "reference: right.py", {"a.py": ONLY_EVEN}, "--json")
    (found,) = done.json["solutions"]
    assert (done.returncode, found["failure"], found["time_formula"]) == (0, None, "n")
    assert "left out (right.py got RE" in " ".join(found["notes"])


def test_an_endless_loop_on_an_input_that_the_reference_refuses_is_no_failure(scale, write):
    write({"p/solutions/right.py": LOOP + "assert n != 3"})
    files = {"a.py": LOOP + "while n == 3: pass"}
    done = scale(EVEN + "reference: right.py", files, "--json", "--time-limit", "300ms")
    assert done.json["solutions"][0]["failure"] is None


def test_a_reference_that_does_not_compile_hides_no_crash(scale, write):
    write({"p/solutions/right.py": "print("})
    done = scale(EVEN + "reference: right.py", {"a.py": ONLY_EVEN}, "--json")
    assert done.json["solutions"][0]["failure"]["verdict"] == "RE"


def test_a_crash_on_a_described_input_stands_although_the_reference_has_it_too(scale, write):
    write({"p/solutions/right.py": ONLY_EVEN})
    done = scale(NUMBER + "reference: right.py", {"a.py": ONLY_EVEN}, "--json")
    assert done.json["solutions"][0]["failure"]["verdict"] == "RE"


def test_a_crash_on_a_doubtful_input_is_said_to_be_so(scale):
    done = scale(EVEN, {"a.py": ONLY_EVEN})
    assert "That input may break a condition" in " ".join(done.stdout.split())


def test_with_no_valid_input_the_solution_is_not_blamed(scale, write):
    write({"p/solutions/right.py": "assert False"})
    done = scale(EVEN + "reference: right.py", {"a.py": "assert False"})
    assert done.returncode == 2 and "are not valid" in " ".join(done.stderr.split())


def test_what_never_runs_has_no_class_and_fails(scale):
    files = {"a/x.py": "print(", "b/x.py": "while True: pass"}
    done = scale(NUMBER, files, "--json", "--time-limit", "200ms")
    found = [(one["time_class"], one["failure"]["verdict"]) for one in done.json["solutions"]]
    assert (done.returncode, found) == (1, [("unknown", "CE"), ("unknown", "TLE")])


def test_markdown_and_the_page_keep_names_as_text(scale, tmp_path):
    done = scale(NUMBER, {"<b>|x.py": LOOP}, "--markdown", "--html", "page.html")
    assert "| \\<b\\>\\|x.py | n | 1 |" in done.stdout
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;|x.py" in page and "<b>|x.py" not in page


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("title: Bare", "has no `input:`"),
        ("input: {size: n, fields: {n: {type: int, min: 3, max: 3}}}", "nothing in the input"),
    ],
)
def test_a_problem_that_cannot_grow_says_why(scale, spec, complaint):
    done = scale(spec, {"loop.py": LOOP})
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in " ".join(done.stderr.split())


def test_an_interactive_problem_is_refused(judge):
    done = judge("scale", "guess-number")
    assert done.returncode == 2
    assert "interactive" in done.stderr
