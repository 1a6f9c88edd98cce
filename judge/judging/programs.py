"""A problem with a runner, and the programs that are built for it."""

import copy
import threading
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.model.data import Data, Readable, version_of
from judge.model.errors import JudgeFailure, ToolFailure
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.rules import CodeRules
from judge.model.source import PYTHON_EXTENSIONS, Solution, Source
from judge.model.suite import Suite
from judge.model.wording import joined, message
from judge.runner.pool import Finished
from judge.runner.program import CompileError, CompilerStopped, Job, Program
from judge.runner.runner import Runner

if TYPE_CHECKING:
    from judge.judging.harness.definition import Definition
    from judge.judging.harness.function_style import CallRequests
    from judge.judging.rules.breach import Breach


class Judge:
    """A problem, its suite, and its part of a runner that may serve other problems too."""

    def __init__(self, problem: Problem, runner: Runner, suite: Suite | None = None) -> None:
        self.problem = problem
        self.suite = suite or Suite(problem.cases, problem.dropped)
        self._versions = _versions_of(self.suite)
        self.runner = runner.scope(problem.private_folders)
        self._tools: dict[object, Program | CompileError] = {}
        self._building: dict[object, threading.Lock] = {}

    def of(self, problem: Problem) -> "Judge":
        """Returns a judge of the changed problem, with the same suite, tools and runner."""
        other = copy.copy(self)
        other.problem = problem
        return other

    def with_suite(self, suite: Suite) -> "Judge":
        other = copy.copy(self)
        other.suite, other._versions = suite, _versions_of(suite)
        return other

    def has_changed(self, *files: Data) -> bool:
        """Says whether any of these files of the suite has changed. By default it checks all."""
        known = (file for file in files or self._versions if file in self._versions)
        return any(version_of(file) != self._versions[file] for file in known)

    def changed(self, **changes: object) -> "Judge":
        return self.of(replace(self.problem, **changes))

    def relaxed(self) -> "Judge":
        return self.changed(rules=self.problem.rules.relaxed()) if self.problem.rules else self

    def with_limits(self, limits: Limits) -> "Judge":
        return self.changed(limits=limits, timing=None)

    def for_one_submission(self) -> "Judge":
        """Returns a copy whose `runner.cancel()` stops only that copy's builds and runs."""
        other = copy.copy(self)
        other.runner = self.runner.scope()
        return other

    def build(self, solution: Solution) -> "BuiltSolution":
        """Raises MissingToolchain. A failed build shows later, as the solution's CE."""
        return BuiltSolution(self, solution)

    def build_own(self, solution: Solution) -> "BuiltSolution":
        """Builds a reference, or a program that we made. The rules for solutions do not bind it."""
        built = self.relaxed().build(solution)
        if built.compiles or not self.problem.rules.flags:
            return built
        return self.changed(rules=CodeRules()).build(solution)

    def tool(self, source: Source) -> Program:
        """Builds one of the problem's own programs, once. Raises ToolFailure if that fails."""
        key = source.entry, source.language, source.standard, *source.files.items()
        with self._building.setdefault(key, threading.Lock()):
            built = self._tools.get(key)
            # The cache may have been cleared since it was built.
            if not built or (isinstance(built, Program) and not (built.built or Path()).is_dir()):
                try:
                    built = self.runner.builder.build(source)
                except CompileError as error:
                    built = error
                self._tools[key] = built
        if isinstance(built, CompileError):
            raise ToolFailure(
                joined("\n", [message("{source} does not compile", source=source.name), built])
            )
        return built


class BuiltSolution:
    """A solution made ready for one problem. Any thread may use it."""

    def __init__(self, judge: Judge, solution: Solution) -> None:
        self.solution = solution
        self.judge, self.problem, self.runner = judge, judge.problem, judge.runner
        builder = self.runner.builder.with_flags(self.problem.rules.flags)
        self.language = builder.language_of(solution)
        self.breach: Breach | None = None
        if self.problem.rules:
            from judge.judging.rules.breach import breach_of

            self.breach = breach_of(self.problem.rules, solution, self.language)
        # A language that is not allowed need not be installed.
        is_pypy = not self.breach and builder.toolchain(self.language).is_pypy
        language = "pypy" if is_pypy else self.language.name
        self.limits = self.problem.limits_for(language)
        self.allowed_for = language if self.limits != self.problem.limits else ""
        included = self.problem.included_with(self.language.name)
        source = solution.overlaid(included) if included else solution
        source = replace(source, standard=source.standard or self.problem.standard)
        self.source = source  # with the problem's own files and standard
        self.on_run: Callable[[Finished], None] | None = None  # sees each run that is judged
        self.definition: Definition | None = None  # set for a function-style file
        build = partial(builder.build, source)
        if not self.breach and (signature := self.problem.function):
            from judge.judging.harness.function_style import adapter_of, call_for

            self.definition = found = call_for(self.problem, source)
            if found and (adapter := adapter_of(source)):
                build = partial(adapter.build, builder, source, found, signature)
        self.given = {} if self.definition else own_files(source)  # in its working folder
        self._program: Program | CompileError | CompilerStopped
        try:
            if self.breach:
                raise CompileError(str(self.breach))
            is_tested = self.problem.has_only_doctests
            self._program = self._for_doctests if is_tested else self._with_given(build())
        except (CompileError, CompilerStopped) as error:
            self._program = error

    def _with_given(self, program: Program) -> Program:
        if not (self.problem.given and self.is_python):
            return program
        from judge.judging.harness.python import adapter

        program = program if self.definition else adapter.started_through(program, adapter.SCRIPT)
        return adapter.with_given(program, self.problem.given)

    @cached_property
    def _for_doctests(self) -> Program:
        from judge.judging.harness.doctests import adapter

        return adapter.build(self.runner.builder, self.source, self.problem.given)

    @property
    def is_python(self) -> bool:
        return self.source.entry.lower().endswith(PYTHON_EXTENSIONS)

    @property
    def is_called(self) -> bool:
        """Whether a harness calls its functions, so that it does not print the answer itself."""
        return bool(self.definition) or self.problem.has_only_doctests

    @property
    def compiles(self) -> bool:
        return isinstance(self._program, Program)

    @property
    def program(self) -> Program:
        """Raises CompileError or CompilerStopped."""
        if not isinstance(self._program, Program):
            is_ours = isinstance(self._program, CompilerStopped)
            raise (CompilerStopped if is_ours else CompileError)(*self._program.args)
        return self._program

    def job(self, case: Case) -> Job:
        """Raises CompileError or CompilerStopped."""
        if self.problem.is_doctest(case) and not self.breach:
            return Job(self._for_doctests, self.limits, self.stdin(case), files=self.given)
        if not self.definition and (name := self.problem.io.input):
            return Job(self.program, self.limits, files=self.given | {name: case.input})
        return Job(self.program, self.limits, self.stdin(case), files=self.given)

    def stdin(self, case: Case) -> Data:
        if self.problem.is_doctest(case):
            from judge.judging.harness.doctests.adapter import request_of

            return request_of(self.problem, case)
        return self._requests.of(case) if self._requests else case.input

    @cached_property
    def _requests(self) -> "CallRequests | None":
        if not self.definition:
            return None
        from judge.judging.harness.function_style import CallRequests

        return CallRequests(self.problem, self.definition)

    @cached_property
    def lacks_function(self) -> bool:
        """Says whether it is run as a script only because the problem's function is not in it."""
        if self.definition or not self.problem.function:
            return False
        from judge.judging.harness.function_style import adapter_of

        adapter = adapter_of(self.source)
        return bool(adapter and not adapter.reads_input(self.source))

    @cached_property
    def syntax_error(self) -> str | None:
        assert isinstance(self._program, Program)
        builder = self.runner.builder
        is_wrapped = (self.is_called or self.problem.given) and not self._program.built
        return builder.syntax_error(builder.build(self.source) if is_wrapped else self._program)

    @cached_property
    def fault_of_given(self) -> JudgeFailure | None:
        if not (self.problem.given and self.is_python):
            return None
        from judge.judging.harness.doctests.adapter import fault_of

        return fault_of(self.problem.given, self.runner)


def _versions_of(suite: Suite) -> dict[Data, object]:
    files = (data for case in suite.cases for data in (case.input, case.answer))
    return {file: version_of(file) for file in files if isinstance(file, Path)}


def own_files(source: Source) -> dict[str, Readable]:
    """A program of several files finds them in its working folder, as the ICPC format promises."""
    files = source.files if len(source.files) > 1 else {}
    return {name: text for name, text in files.items() if not name.endswith((".h", ".hpp"))}
