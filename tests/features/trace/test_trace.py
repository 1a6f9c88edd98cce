"""`judge trace` on the bundled problems, and on each kind of input."""

import re

import pytest

TWO_ITEMS = "[[1,2],[1,2]], 6, 6"
FUNCTION = {
    "p/problem.yaml": "function: solution(items)",
    "p/cases/sample-1.in": "[1]\n",
    "p/cases/sample-1.out": "1\n",
    "sum.py": """
        class Solution:
            def total(self, items):
                return items[0] + self.total(items[1:]) if items else 0
    """,
}


def lines_of(done):
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_a_state_is_reached_twice_by_plain_search_and_once_with_a_visited_set(judge):
    files = "dfs_naive.py", "dfs_visited.py", "dp_table.py"
    command = "trace", "perfect-crime", *files, "--input", "-"
    done = judge(*command, stdin=TWO_ITEMS, env={"COLUMNS": "80"})
    lines = lines_of(done)
    assert done.returncode == 0
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert [line[line.index("search") :] for line in lines if "search(2, 1, 2)" in line] == [
        "search(2, 1, 2) → 1",
        "search(2, 1, 2) → 1 repeat",
    ]
    assert sum(line.startswith("(2, 1, 2)") for line in lines) == 1
    assert "already in visited: (2, 1, 2)" in lines
    assert {"1 1 1 0 0 0 0", "2 2 2 1 1 0 0"} <= set(lines)
    assert "fewest[2][3] = 1 ← fewest[1][3] = 0, fewest[1][1] = 1" in lines

    document = judge(*command, "--json", stdin=TWO_ITEMS).json
    search = document["functions"][0]
    assert document["verdict"] == "AC"
    assert [search[key] for key in ("name", "calls", "distinct_calls", "max_depth")] == [
        *("search", 7, 6, 3)
    ]
    assert document["solutions"][2]["tables"] == [{"name": "fewest", "shape": [3, 6], "writes": 12}]


def test_hanoi_shows_seven_calls_for_three_disks(judge):
    lines = lines_of(judge("trace", "hanoi-moves", "recursion.py"))
    disks = [line.partition("move(")[2][0] for line in lines if "'A'" in line]
    assert "".join(disks) == "3211211"


def test_a_call_of_backtracking_shows_the_shared_list(judge, write):
    program = """
        picked = []
        def pick(start):
            for item in range(start, 2):
                picked.append(item)
                pick(item + 1)
                picked.pop()
        pick(0)
    """
    write({"a.py": program})
    assert "│ └─ pick(2) picked = [0, 1]" in lines_of(judge("trace", "hanoi-count", "a.py"))


def test_the_queue_is_shown_after_each_node(judge):
    lines = lines_of(judge("trace", "tree-bfs", "deque.py"))
    assert {"0 1 2 3 order + 'A'", "1 2 3 4 5 order + 'B'", "10 empty order + 'K'"} <= set(lines)


@pytest.mark.parametrize(("problem", "rounds"), [("nearest-label", 4), ("addition-chain", 6)])
def test_each_round_of_iterative_deepening_is_named_by_its_limit(judge, problem, rounds):
    """The smallest sample of addition-chain is n = 1, which shows nothing and is passed over."""
    lines = lines_of(judge("trace", problem, "iddfs.py"))
    assert [line for line in lines if line.startswith("round")] == [
        f"round {limit + 1}: limit = {limit}" for limit in range(rounds)
    ]


def test_past_the_limit_it_counts_on_and_says_so(judge):
    command = "trace", "hanoi-count", "counting_recursion.py", "--input", "-", "--json"
    document = judge(*command, stdin="12").json
    assert document["functions"][0]["calls"] == 2**13 - 1
    assert (document["events"], document["recorded_events"]) == (2**14 - 2, 5000)
    assert "Only the first 5,000 of 16,382 events" in document["notes"][0]


def test_the_reference_gives_the_verdict_on_your_own_input(judge, write):
    write({"내 입력.txt": b"\xef\xbb\xbf2 4 4\r\n2 1\r\n3 3"})
    done = judge("trace", "perfect-crime", "greedy.py", "--input", "내 입력.txt", "--json")
    assert (done.returncode, done.json["verdict"]) == (1, "WA")


def test_a_function_is_traced_and_has_no_verdict_without_an_answer(judge, write):
    write(FUNCTION)
    own = judge("trace", "./p", "sum.py", "--input", "-", "--json", stdin="[1, 2, 3]")
    assert (own.returncode, own.json["verdict"], own.json["functions"][0]["calls"]) == (0, None, 4)
    stored = judge("trace", "./p", "sum.py", "--input", "-", "--json", stdin="[ 1 ]")
    assert stored.json["verdict"] == "AC"


def test_a_file_that_does_not_compile_gets_its_verdict(judge, write):
    write({"bad.py": "def f(:\n"})
    done = judge("trace", "hanoi-count", "bad.py", "--json")
    assert (done.returncode, done.json["verdict"], done.json["functions"]) == (1, "CE", [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("perfect-crime", "dfs_visited.js"), "only Python can be traced"),
        (("guess-number", "binary_search.py"), "is interactive"),
        (("hanoi-count", "memoized.py", "--case", "sample-9"), "has no case 'sample-9'"),
        (("hanoi-count", "memoized.py", "--case", "x", "--input", "-"), "Choose one"),
        (("hanoi-count", "memoized.py", "--html", "mine.html"), "not a page that judge wrote"),
    ],
)
def test_what_cannot_be_traced_is_refused_with_the_reason(judge, write, arguments, message):
    write({"mine.html": "mine"})
    done = judge("trace", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_with_no_input_it_finds_a_case_on_which_a_call_repeats(judge):
    """No call of this solution repeats on any sample."""
    lines = lines_of(judge("trace", "perfect-crime", "dfs_naive.py"))
    assert any(line.endswith(" repeat") for line in lines)


def test_in_korean_only_the_programs_own_words_are_english(judge, write, tmp_path):
    write({"a.py": "x = 0\nfor i in range(int(input())):\n    x += x\nprint(x)"})
    options = "--input", "-", "--lang", "ko", "--html", "a.html"
    shown = judge("trace", "hanoi-count", "a.py", *options, stdin="3").stdout
    assert set(re.findall("[a-z]{3,}", shown)) == {"hanoi", "count"}
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "<h1>하노이의 탑" in page and "loop on line" not in page and "standard input" not in page


def test_a_program_is_traced_with_no_problem_and_with_no_input(judge, write):
    count = "def count(n):\n    return n and count(n - 1) + 1\n"
    write({"fixed.py": f"{count}count(2)", "reads.py": f"{count}count(int(input()))", "n": "4"})
    fixed, reads = judge("trace", "fixed.py", "reads.py", "--json").json["solutions"]
    assert (fixed["verdict"], fixed["functions"][0]["calls"]) == (None, 3)
    assert reads["verdict"] == "RE" and "add --input FILE" in reads["notes"][0]
    given = judge("trace", "reads.py", "--input", "n", "--json").json
    assert (given["problem"], given["functions"][0]["calls"]) == (None, 5)
