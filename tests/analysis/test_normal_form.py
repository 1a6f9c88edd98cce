import pytest

from judge.analysis.normal_form import normal_form
from judge.model.source import Solution

PYTHON = "def f(a):\n    for x in a:\n        print(min(x))\n    return a.pop()\n"
C = 'int main() { int n, a[9]; scanf("%d", &n); return abs(n); }'
JAVA = "class Main { static int f(int n) { int k = Math.min(n, 1); return k; } }"


@pytest.mark.parametrize(
    ("suffix", "first", "second", "is_same"),
    [
        (
            ".py",
            PYTHON,
            'def g( b ):\r\n\t"Doc"\r\n\tfor y in b: print(min(y)) # hi\r\n\treturn (b.pop())',
            True,
        ),
        (".py", PYTHON, PYTHON.replace("min", "max"), False),
        (".py", PYTHON, PYTHON.replace("pop", "copy"), False),
        (".py", PYTHON, PYTHON.replace("    return", "        return"), False),
        (".py", PYTHON, PYTHON.replace("(x)", "(a)"), False),
        (".py", "a = 'a'", "b = 'b'", False),
        (".py", "print(", "input(", False),
        (
            ".c",
            C,
            'int main()\n{ /* x */\n int m,b[9];\n scanf("%d",&m); // y\n return abs(m);}',
            True,
        ),
        (".c", C, C.replace("abs", "exit"), False),
        (".c", C, C.replace("%d", "%d "), False),
        (".java", JAVA, JAVA.replace("k", "least").replace("Main", "Sum"), True),
        (".java", JAVA, JAVA.replace("min", "max"), False),
        (".java", "class A { char c = ' '; }", "class A { char c = '\t'; }", False),
        (".js", "function f(a) { let b = a; }", "function g(x){let y=x;}", True),
        (".js", "let b = `a `;", "let b = `a`;", False),
    ],
)
def test_only_names_comments_and_layout_are_ignored(suffix, first, second, is_same):
    one, other = (
        normal_form(Solution(name, {name: text.encode()}, name))
        for name, text in [("a" + suffix, first), ("b" + suffix, second)]
    )
    assert (one == other) is is_same
