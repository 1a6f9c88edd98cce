"""The code that a solution starts from: after an import, in `judge new` and in the web editor."""

import json
import re
from collections.abc import Sequence

from judge.model.data import read_data
from judge.model.function import NOTHING, Signature
from judge.model.problem import Case, Problem
from judge.model.source import Source

FILE_NAME = "solution.py"

_SCRIPT = """\
import sys


def main():
    words = sys.stdin.read().split()
    answer = 0
    print(answer)


if __name__ == "__main__":
    main()
"""
_SCRIPTS = {
    "c": "#include <stdio.h>\n\nint main(void) {\n\n    return 0;\n}\n",
    "cpp": """\
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

}
""",
    "java": """\
import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));

    }
}
""",
    "javascript": 'const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\\n");\n',
    "rust": """\
use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();

}
""",
    "go": """\
package main

import (
\t"bufio"
\t"fmt"
\t"os"
)

func main() {
\tinput := bufio.NewReader(os.Stdin)
\tvar word string
\tfmt.Fscan(input, &word)
}
""",
    "kotlin": "fun main() {\n    val input = System.`in`.bufferedReader()\n\n}\n",
    "csharp": "using System;\n\nclass Program {\n    static void Main() {\n\n    }\n}\n",
}
_BODY = ["answer = 0", "return answer"]
_NAMING = re.compile(r"(?m)^class \w+:|^ *def \w+\(.*\):|# Change \w+ in place\.")


def starter(problem: Problem, language: str, comment: str = "") -> str:
    """Returns "" for a language that has none. The comment goes at the top.

    It is made from the signature and the samples, so it shows nothing of anyone's solution.
    """
    function = problem.function
    if problem.has_only_doctests:
        return _commented("#", comment) + _stubs(problem) if language in ("python", "pypy") else ""
    if language in ("python", "pypy"):
        return _commented("#", comment) + (_python(function, problem) if function else _SCRIPT)
    if language not in _SCRIPTS:
        return ""
    if not function:
        return _commented("//", comment) + _SCRIPTS[language]
    code = _javascript(function, problem) if language == "javascript" else ""
    return _commented("//", comment) + code


def is_untouched_starter(source: Source) -> bool:
    """Says whether it has only a starter's lines, whatever its functions are called."""
    if source.name != FILE_NAME:
        return False
    lines = {line.strip() for line in _NAMING.sub("", source.text).splitlines()}
    return lines <= {"pass", *_BODY, *map(str.strip, _SCRIPT.splitlines())}


def _commented(mark: str, comment: str) -> str:
    """Keeps a title or a validator's text from meaning something to a compiler.

    A backslash joins lines in C and starts an escape in Java, and Python looks for `coding:`.
    """
    plain = re.sub(r"(?m)\\(?=u| *$)", "\uff3c", re.sub(r"(?<=coding)(?=[:=])", " ", comment))
    lines = ("".join(filter(str.isprintable, line)) for line in plain.split("\n"))
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in lines) + "\n" if comment else ""


def _stubs(problem: Problem) -> str:
    """Defines each function that a sample calls, unless the teacher's code has it already."""
    given = problem.given.text if problem.given else ""
    signatures = {
        one.name: Signature(one.name, one.parameters)
        for one in (problem.calls.functions if problem.calls else ())
        if one.parameters and one.hidden != one.examples and f"def {one.name}(" not in given
    }
    return "\n\n".join(f"def {one}:\n    pass\n" for one in signatures.values())


def _python(function: Signature, problem: Problem) -> str:
    def method(name: str, parameters: Sequence[str], body: Sequence[str]) -> str:
        lines = [f"    def {name}({', '.join(['self', *parameters])}):", *body]
        return "\n        ".join(lines) + "\n"

    if function.is_class:
        methods = _methods(problem.samples, "__init__").items()
        return f"class {function.name}:\n" + "\n".join(method(*one, ["pass"]) for one in methods)
    is_in_place = function.in_place and function.returns == NOTHING
    body = [f"pass  # Change {function.in_place} in place."] if is_in_place else _BODY
    if "leetcode" in problem.source.lower():
        return "class Solution:\n" + method(function.name, function.parameters, body)
    return "\n    ".join([f"def {function}:", *body]) + "\n"


def _javascript(function: Signature, problem: Problem) -> str:
    if not function.is_class:
        return f"function {function} {{\n    \n}}\n"
    methods = _methods(problem.samples, "constructor").items()
    written = (f"    {name}({', '.join(parameters)}) {{\n    }}\n" for name, parameters in methods)
    return f"class {function.name} {{\n" + "\n".join(written) + "}\n"


def _methods(samples: Sequence[Case], constructor: str) -> dict[str, list[str]]:
    """Returns the methods that a design problem's samples call, each with its parameters."""
    methods: dict[str, list[str]] = {constructor: []}
    for case in samples:
        calls, arguments = map(json.loads, filter(bytes.strip, read_data(case.input).split(b"\n")))
        for place, (name, given) in enumerate(zip(calls, arguments, strict=False)):
            if isinstance(name, str) and name.isidentifier() and isinstance(given, list):
                parameters = [f"argument{number + 1}" for number in range(len(given))]
                methods[name if place else constructor] = parameters
    return methods
