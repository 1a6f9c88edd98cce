import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.judging.rules.breach import breach_of
from judge.model.rules import CodeRules
from judge.model.source import Source
from judge.storage.languages import BUILT_IN

# The file's extension, the forbidden name, the code, and the line of the breach or None.
PROGRAMS = [
    ("py", "sorted", "a = [1]\nprint(sorted(a))", 2),
    ("py", "sorted", "# sorted(a)\nprint('sorted(a)')\nf(sorted=1)", None),
    ("py", "sorted", "print(f'{sorted([])}')", 1),
    ("py", "sorted", "order = sorted", 1),
    ("py", "sorted", "sorted = sorted\nsorted([])", 1),
    ("py", "sorted", "def f(a, sorted=sorted):\n    return sorted(a)", 1),
    ("py", "sorted", "def sorted(a):\n    return a\nsorted([])", None),
    ("py", "sorted", "def f():\n    sorted = []\n    return sorted\ndef g(a):\n    sorted(a)", 5),
    ("py", "sorted", "class A:\n    def sorted(self):\n        return sorted([])", 3),
    ("py", "sorted", "from builtins import sorted as s", 1),
    ("py", "sum", "sum = 0\nfor x in [1]:\n    sum += x\nprint(sum)", None),
    ("py", "sum", "a = [1]\nsum = sum(a)", 2),
    ("py", "sum", "def f():\n    global sum\n    sum = 1\nprint(sum, [sum for sum in []])", None),
    ("py", "sort", "def sort(a):\n    a.sort()", 2),
    ("py", "sort", "def sort(a):\n    return sort(a[1:])", None),
    ("py", "sort", "class A:\n    def sort(self): pass\nA().sort()", None),
    ("py", "sort", "import numpy as n\nclass A:\n    def sort(self): n.sort([])", 3),
    ("py", "count", "a = A(); a.count = 0\na.count += 1\nprint(a.count)\n[].count(1)", 4),
    ("py", "count", "a = A(); a.count = None\na.count = len\na.count([])", None),
    ("py", "list.sort", "a = []\n(a\n  .sort())", 3),
    ("py", "math.sqrt", "import math as m\nm.sqrt(2)", 2),
    ("py", "math.sqrt", "from math import *\nsqrt(2)", 2),
    ("py", "math.sqrt", "import cmath, math\ncmath.sqrt(math.pi)", None),
    ("py", "heapq", "x = 1\nfrom heapq import heappush as push", 2),
    ("py", "os.path", "import os.path as p", 1),
    ("py", "for", "print([x for x in []])", 1),
    ("py", "정렬", "정렬([])", 1),
    ("py", "sorted", "newer syntax!\n'sorted' # sorted\nsorted([])", 3),
    ("c", "qsort", 'int main() {\n/* qsort */ puts("qsort");\nqsort(0, 0, 0, 0); }', 3),
    ("c", "qsort", "void qsort(int *a);\nint main() { qsort(0); }\nvoid qsort(int *a) {}", None),
    ("c", "qsort", "void qsort();\nint main() { qsort(0); }", 2),
    ("c", "qsort", "int a;\n#define S(a) \\\n qsort(a)\n", 3),
    ("c", "qsort", "#if 0\nint a = qsort();\n#endif\n", None),
    ("c", "abs", "#define abs(x) (x < 0 ? -x : x)\nint f() { return abs(1); }", None),
    ("c", "abs", "int f(int abs) { return abs; }\nint g() { return abs(1); }", 2),
    ("c", "abs", "struct s { int abs; } v;\nint f() { int *abs; return v.abs + *abs; }", None),
    ("c", "goto", "int main() {\nend: goto end; }", 2),
    ("c", "string.h", "#include <stdio.h>\n#include <string.h>\n", 2),
    ("c", "string", "#include <string.h>\n", None),
    ("cpp", "sort", "void sort(int* a) {\nstd::sort(a, a); }", 2),
    ("cpp", "sort", "struct A { void sort(); };\nvoid A::sort() {}\nvoid f(A a) {a.sort();}", None),
    ("cpp", "sort", "void f(std::list<int> a) {\na.sort(); }", 2),
    ("cpp", "std.sort", "using namespace std;\nvoid f() { sort(0, 0); }", 2),
    ("cpp", "max", "int f() { return\nstd::max<int>(1, 2); }", 2),
    ("cpp", "max", "void f(int n) { std::vector<int> max(n); for (int& max : a) max++; }", None),
    ("cpp", "map", "int a;\nstd::map<int, int> b;", 2),
    ("java", "sort", "class A { static void sort(int[] a) {\nArrays.sort(a); } }", 2),
    ("java", "sort", "class A { static void sort(List a) {\na.sort(null); } }", 2),
    ("java", "sort", "class A { static void sort() { sort(); A.sort(); } }", None),
    ("java", "Arrays.sort", "import static java.util.Arrays.*;\nclass A { { sort(a); } }", 2),
    ("java", "Arrays.sort", "class A { {\nf(Arrays::sort); } }", 2),
    ("java", "java.util.TreeMap", "import java.util.*;\nclass A { TreeMap<A, A> a; }", 2),
    ("js", "sort", "function sort(a) {\nreturn a.sort(); }", 2),
    ("js", "sort", "const sort = a => sort(a); `sort`; /sort/; // sort", None),
    ("js", "sort", "class A { sort() { this.sort(); } }", None),
    ("js", "Math.max", "let a;\nconst {max} = Math;", 2),
    ("js", "fs", "let a;\nrequire('node:fs');", 2),
    ("rs", "sort", '// sort\nfn main() { let s = "sort";\na.sort(); }', 3),
    ("rs", "sort", "fn sort() {}\nfn main() { sort(); }", None),
    ("go", "sort.Ints", "package main\nfunc main() { sort.Ints(a) }", 2),
]


def breach(files, name):
    entry = next(iter(files))
    language = next(one for one in BUILT_IN if entry.endswith(one.extensions))
    return breach_of(CodeRules(forbid=(name,)), Source(entry, files, entry), language)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_name_is_found_only_where_it_is_not_the_programs_own(line_end):
    wrong = []
    for suffix, name, code, line in PROGRAMS:
        found = breach({f"a.{suffix}": code.replace("\n", line_end).encode()}, name)
        if (found and found.reason.arguments["line"]) != line:
            wrong.append((code, found))
    assert not wrong


def test_every_file_of_a_program_is_read_and_its_own_modules_are_allowed():
    files = {"main.py": b"from mine import sort\nsort([])", "mine.py": b"def sort(a): pass"}
    assert not breach(files, "sort")
    files["mine.py"] = b"def sort(a):\n    a.sort()"
    assert breach(files, "sort").place.startswith("mine.py:2\n")


@settings(max_examples=100)
@given(st.sampled_from(PROGRAMS), st.integers(0, 60), st.binary(max_size=4))
def test_damaged_code_gives_no_breach_or_one_at_a_line_that_has_the_name(program, at, junk):
    suffix, name, code, _ = program
    text = code.encode()[:at] + junk + code.encode()[at + 1 :]
    if found := breach({f"a.{suffix}": text}, name):
        assert name.rpartition(".")[2] in found.place
