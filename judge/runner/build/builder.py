"""From source to a runnable program, through a cache keyed by content and toolchain."""

import copy
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.model.errors import JudgeFailure, MissingToolchain
from judge.model.limits import TOOL_LIMITS, Limits
from judge.model.source import CPP_EXTENSIONS, Language, Source, standards_of
from judge.model.wording import Wording, joined, message, wording_of
from judge.runner.pool import Pool
from judge.runner.program import CompileError, Job, Program
from judge.runner.toolchain import Toolchain, find_toolchain

_ECHOED = "안녕 42".encode()
_ADD_ONE = message("Your languages.yaml can add one.")


class Builder:
    def __init__(self, languages: Sequence[Language], pool: Pool) -> None:
        self._languages = languages
        self._pool = pool
        self.flags: Mapping[str, tuple[str, ...]] = {}  # by language, from a problem's rules
        self._toolchains: dict[str, Toolchain] = {}
        self._working: set[Language] = set()
        self._finding = threading.Lock()

    def using(self, pool: Pool) -> "Builder":
        """Returns a builder that shares the toolchains, but compiles in another pool scope."""
        other = copy.copy(self)
        other._pool = pool
        return other

    def with_flags(self, flags: Mapping[str, tuple[str, ...]]) -> "Builder":
        other = copy.copy(self)
        other.flags = flags
        return other

    def language_of(self, source: Source) -> Language:
        suffix = PurePosixPath(source.entry).suffix.lower()
        for language in self._languages:
            if language.name == source.language or (
                not source.language and suffix in language.extensions
            ):
                return language
        if source.language:
            raise MissingToolchain.saying(
                "no language is named '{language}'. {add_one}",
                language=source.language,
                add_one=_ADD_ONE,
            )
        known = " ".join(dict.fromkeys(end for one in self._languages for end in one.extensions))
        raise MissingToolchain.saying(
            "no language has this extension. Known: {known}. {add_one}",
            source.path or Path(source.name),
            known=known,
            add_one=_ADD_ONE,
        )

    def toolchain(self, language: Language) -> Toolchain:
        with self._finding:
            if language.name not in self._toolchains:
                self._toolchains[language.name] = find_toolchain(language)
            return self._toolchains[language.name]

    def toolchain_of(self, source: Source) -> Toolchain:
        return self.toolchain(self.language_of(source))

    def build(self, source: Source) -> Program:
        """Raises CompileError, MissingToolchain or JudgeFailure."""
        program = self._unbuilt(source, self.language_of(source))
        return self._build(program, partial(self._require_working, program, source.standard))

    def precompile_for(self, sources: Iterable[Source]) -> None:
        """Precompiles the header that they share. Raises MissingToolchain or JudgeFailure."""
        from judge.runner.build.precompiled import precompile_for

        in_cpp = (one for one in sources if one.entry.lower().endswith(CPP_EXTENSIONS))
        precompile_for((self._unbuilt(one, self.language_of(one)) for one in in_cpp), self._pool)

    def syntax_error(self, program: Program) -> str | None:
        """Checks an interpreted program's syntax. To save time, call it only after a failure."""
        language = program.toolchain.language
        if not language.syntax_check:
            return None
        job = Job(replace(program, command=language.syntax_check), TOOL_LIMITS, cold=True)
        with self._pool.run(job) as check:
            if check.run.status == 0 or check.run.exceeded:
                return None
        self._require_working(program)
        return check.run.stderr

    def self_test(self, language: Language) -> Wording | None:
        """Runs the language's own `echo` program, and returns what went wrong, if anything."""
        entry = f"echo{language.extensions[0]}"
        source = Source(entry, {entry: language.echo.encode()}, entry)
        toolchain = replace(self.toolchain(language), language=language)
        try:
            program = self._build(Program.of(source, toolchain), None)
        except CompileError as error:
            return wording_of(error)
        with self._pool.run(Job(program, Limits(cpu_s=10), _ECHOED + b"\n", cold=True)) as echo:
            if echo.run.succeeded and echo.stdout.read(100).strip() == _ECHOED:
                return None
            return echo.run.stderr or message("it did not repeat its input")

    def _require_working(self, program: Program, standard: str | None = None) -> None:
        """A toolchain that rejects every program must not give a solution CE."""
        language = program.toolchain.language
        if not language.echo or language in self._working:
            return
        if fault := self.self_test(language):
            usual = self.toolchain(language).language
            if program.flags and not self.self_test(usual):
                reason = message(
                    "{tool} builds no program with this problem's flags, {flags}",
                    tool=program.toolchain.tool,
                    flags=" ".join(program.flags),
                )
                raise MissingToolchain(joined("\n", [reason, fault]))
            if standard and usual != language and not self.self_test(usual):
                tool = program.toolchain.tool
                raise MissingToolchain.saying(
                    "{tool} does not know {standard}. Choose another standard.",
                    tool=tool,
                    standard=standard,
                )
            raise JudgeFailure(
                joined(
                    "\n",
                    [
                        message(
                            "{language} does not work here. Run `judge doctor`, or try "
                            "--no-sandbox.",
                            language=language.name,
                        ),
                        fault,
                    ],
                )
            )
        self._working.add(language)

    def _unbuilt(self, source: Source, language: Language) -> Program:
        program = Program.of(source, self.toolchain(language))
        if standards_of(program.entry):  # it is C or C++
            from judge.runner.build.macros import with_macros
            from judge.runner.build.standards import by_standard

            program = by_standard(with_macros(program), source.standard)
        flags = self.flags.get(language.name)
        return _with_problem_flags(program, flags) if flags else program

    def _build(self, program: Program, before_blaming: Callable[[], None] | None) -> Program:
        if not program.toolchain.language.build:
            return program
        from judge.runner.build.cached import built_folder

        return replace(program, built=built_folder(program, self._pool, before_blaming))


def _with_problem_flags(program: Program, flags: tuple[str, ...]) -> Program:
    """They follow our own flags, and so win. A linker wants libraries after the sources."""
    from judge.runner.build.compiler import with_flags

    language = program.toolchain.language
    libraries = [flag for flag in flags if flag.startswith("-l")]
    command = with_flags(language.build, *(flag for flag in flags if flag not in libraries))
    language = replace(language, build=(*command, *libraries))
    return replace(program, toolchain=replace(program.toolchain, language=language), flags=flags)
