"""Finds the function in a C++ file, and builds the file inside one of ours that calls it."""

import re
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from msgspec.structs import replace

from judge.judging.harness.cpp.reading import CppFile
from judge.judging.harness.cpp.recursive_lambdas import without_this
from judge.judging.harness.definition import (
    SOLUTION_CLASS,
    Definition,
    Method,
    choose,
    has_cycle,
    idle_methods,
    of_class,
    passed_count,
)
from judge.judging.harness.files import build_with
from judge.judging.harness.syntax import has_phrase
from judge.model.errors import MissingToolchain
from judge.model.function import Signature
from judge.model.source import CPP_STANDARDS, Source
from judge.runner.build.builder import Builder
from judge.runner.program import CompileError, Program

ECHO = "int solution(int a) { return a; }"

_HERE = Path(__file__).parent
_LIBRARY = "#include <bits/stdc++.h>"
_READER = re.compile(r"w?cin|scanf(?:_s)?|_?getchar\w*|gets(?:_s)?|stdin|STDIN_FILENO|mmap")
_TOO_OLD = CPP_STANDARDS[: CPP_STANDARDS.index("c++17")]
_OLD_FLAG = re.compile(r"-ansi|-std=\w+\+\+(?:98|0[3x]|1[14y])")
_LEETCODE = "c++23"
# With the lines that quote our code.
_ERROR_IN_OURS = r"(?m)^(?:\./)?judge_\w+\.\w+:[\d:]*\d(: (?:error|note): .*)(?:\n +\d* \|.*)*"
_OURS_IN_A_MESSAGE = (
    r"(?m)^In file included from judge_main\.\w+:\d+:\n|,\n +from judge_main\.\w+:\d+"
    r"|^judge_\w+\.\w+[:\d]*: +(?:In instantiation|In function|required from).*\n"
    r"|judge_harness::(?=TreeNode|ListNode)"
)


def find(source: Source, signature: Signature) -> Definition | None:
    if reads_input(source):
        return None
    file, name = _read(source.files[source.entry]), signature.name
    classes = file.classes()
    if signature.is_class:
        # Those of the other classes too, since it may inherit them.
        methods = [method for listed in classes.values() for method in listed]
        others = classes.keys() - {name}
        own = [method for method in methods if method.name not in others]
        return of_class(name, own) if file.declares(name) else None
    named = [function for function in file.functions() if function.name == name]
    methods = [one for one in classes.get(SOLUTION_CLASS, ()) if one.name != SOLUTION_CLASS]
    if named and not any(method.name == name for method in methods):
        return choose("", named, signature)
    # An error may hide the class or the function, and the compiler will say what it is.
    if file.declares(SOLUTION_CLASS):
        return choose(SOLUTION_CLASS, methods, signature)
    is_there = has_phrase(file.words, f"{name} (") and not has_phrase(_all_words(source), "main (")
    return Definition("", Method(name)) if is_there else None


def reads_input(source: Source) -> bool:
    code = _all_words(source)
    # A template's `cin.tie(nullptr)` reads nothing.
    used = {
        word
        for word, *after in zip(code, code[1:], code[2:], strict=False)
        if after != [".", "tie"]
    }
    reads = any(map(_READER.fullmatch, used)) or has_phrase(
        code, "read ( 0", "_read ( 0", '"/dev/stdin"'
    )
    return reads and has_phrase(code, "main (")


def build(
    builder: Builder, source: Source, definition: Definition, signature: Signature
) -> Program:
    if definition.is_leetcode and source.standard not in CPP_STANDARDS:
        with suppress(MissingToolchain):  # an older compiler keeps its usual standard
            return build(builder, replace(source, standard=_LEETCODE), definition, signature)
    flags = filter(_OLD_FLAG.fullmatch, builder.flags.get("cpp", ()))
    if old := next(flags, source.standard if source.standard in _TOO_OLD else None):
        raise MissingToolchain.saying(
            "a function needs c++17 or later, not {standard}", standard=old
        )
    own = Program.of(source, builder.toolchain_of(source))
    code, files = _all_words(source), _all_files(source)
    nodes = [
        name
        for name in ("TreeNode", "ListNode")
        if name in code and not any(file.declares(name) for file in files)
    ]
    # Only a first #include can be precompiled. A file that does without the whole library may
    # have a `map` or a `y1` of its own, so it does not get it.
    has_library = definition.owner or re.search(r"#\s*include\s*<bits/stdc\+\+\.h>", source.text)
    include, rewritten = _included(own)
    before = [
        _LIBRARY if has_library else "",
        '#include "judge_call.h"',
        "using namespace std;" if definition.owner else "",
        *(f"using judge_harness::{name};" for name in nodes),
    ]
    calls = _operations(definition) if signature.is_class else _call(definition, signature)
    included = ["#define main judge_own_main", include]
    suffix = own.toolchain.language.extensions[0]
    ours = {
        f"judge_text{suffix}": (_HERE / "judge_text.cpp").read_bytes(),
        **{path.name: path.read_bytes() for path in _HERE.glob("*.h")},
        **rewritten,
    }

    def built(*lines: str) -> Program:
        files = {f"judge_main{suffix}": "\n".join(lines).encode(), **ours}
        return build_with(builder, source, own, files, partial(re.sub, _OURS_IN_A_MESSAGE, ""))

    try:
        return built(*before, *included, "#undef main", "#undef int", "int main() {", *calls, "}")
    except CompileError as error:
        if not re.search(_ERROR_IN_OURS, str(error)):
            raise
        # An open brace swallows our code. With nothing after the file, the error is in the file.
        built(*before, "int main() {}", *included)
        place = f"{own.shown[own.entry]}:{definition.method.line}"
        raise CompileError(
            re.sub(_ERROR_IN_OURS, lambda said: place + said[1], str(error))
        ) from None


def idle(source: Source, definition: Definition) -> str:
    owner, methods = definition.owner, idle_methods(definition, "bool")
    return f"struct {owner} {{ {methods} }};" if owner else f"using namespace std; {methods}"


def _included(own: Program) -> tuple[str, dict[str, bytes]]:
    """Returns the directive that includes the solution, and the files that it needs besides."""
    directive = f'#include "{own.entry}"'
    text = own.files[own.entry]
    older = without_this(text)
    if older == text:
        return directive, {}
    name = f"{own.entry}.older.h"
    return (
        f'#if __cpp_explicit_this_parameter\n{directive}\n#else\n#include "{name}"\n#endif',
        {name: f'#line 1 "{own.entry}"\n'.encode() + older},
    )


def _call(definition: Definition, signature: Signature) -> list[str]:
    method = definition.method
    # By `new`, so that a class with large arrays needs no stack, and has them filled with zeros.
    owner = f"(new {definition.owner}())->" if definition.owner else "::"
    arguments = _arguments(passed_count(signature, method))
    return [
        "judge_harness::link_tail();" if has_cycle(signature, method) else "",
        "judge_harness::call([](auto& judge_given) -> decltype(auto) {",
        f"return {owner}{method.name}({arguments});",
        "});",
    ]


def _operations(definition: Definition) -> list[str]:
    """The compiler leaves out each call that cannot be made, such as that of a private method."""
    owner = definition.owner
    make = "new std::remove_pointer_t<decltype(judge_object)>"
    calls = {(owner, 0): f"{make}()"}
    for method in definition.operations:
        callee = make if method.name == owner else f"judge_object->{method.name}"
        for count in range(method.least, (method.most or 0) + 1):
            calls[method.name, count] = f"{callee}({_arguments(count)})"
    return [
        f"judge_harness::Operations<{owner}> judge_operations;",
        *(
            f'judge_operations.add("{name}", {count}, [](auto* judge_object, auto& judge_given)'
            f" -> decltype({call}) {{ return {call}; }});"
            for (name, count), call in calls.items()
        ),
        f'judge_operations.run("{owner}");',
    ]


def _arguments(count: int) -> str:
    return ", ".join(f"judge_given[{at}]" for at in range(count))


@lru_cache(maxsize=8)
def _read(text: bytes) -> CppFile:
    return CppFile(text)


def _all_files(source: Source) -> list[CppFile]:
    return list(map(_read, source.files.values()))


def _all_words(source: Source) -> list[str]:
    """With those of each macro that is used, since a contest template often reads through one."""
    files = _all_files(source)
    macros = {name: words for file in files for name, words in file.macros.items()}
    code = [word for file in files for word in file.words]
    for word in code:  # which grows meanwhile
        code += macros.pop(word, ())
    return [*code, "", ""]
