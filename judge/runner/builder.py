"""From source to a runnable program, through a cache keyed by content and toolchain."""

import os
import shutil
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.model.errors import JudgeFailure, MissingToolchain
from judge.model.limits import MB, TOOL_LIMITS, Limits
from judge.model.run import Run
from judge.model.source import Language, Source
from judge.runner.pool import Pool
from judge.runner.program import CompileError, Job, Program
from judge.runner.toolchain import Toolchain, find_toolchain

_ECHOED = "안녕 42".encode()
_MESSAGE_BYTES = 8000
_ADD_ONE = "Your languages.yaml can add one."


class Builder:
    def __init__(self, languages: Sequence[Language], pool: Pool) -> None:
        self._languages = languages
        self._pool = pool
        self._toolchains: dict[str, Toolchain] = {}
        self._working: set[str] = set()
        self._finding = threading.Lock()

    def language_of(self, source: Source) -> Language:
        suffix = PurePosixPath(source.entry).suffix.lower()
        for language in self._languages:
            if language.name == source.language or (
                not source.language and suffix in language.extensions
            ):
                return language
        if source.language:
            raise MissingToolchain(f"no language is named '{source.language}'. {_ADD_ONE}")
        known = " ".join(dict.fromkeys(end for one in self._languages for end in one.extensions))
        raise MissingToolchain(
            f"no language has this extension. Known: {known}. {_ADD_ONE}",
            source.path or Path(source.name),
        )

    def toolchain(self, language: Language) -> Toolchain:
        with self._finding:
            if language.name not in self._toolchains:
                self._toolchains[language.name] = find_toolchain(language)
            return self._toolchains[language.name]

    def toolchain_of(self, source: Source) -> Toolchain:
        """Raises MissingToolchain."""
        return self.toolchain(self.language_of(source))

    def build(self, source: Source) -> Program:
        """Raises CompileError, MissingToolchain or JudgeFailure."""
        language = self.language_of(source)
        try:
            return self._build(source, language)
        except CompileError:
            self._require_working(language)
            raise

    def syntax_error(self, program: Program) -> str | None:
        """For an interpreted language. Asked only after a failure, to spare every other run."""
        language = program.toolchain.language
        if not language.syntax_check:
            return None
        job = Job(replace(program, command=language.syntax_check), TOOL_LIMITS)
        with self._pool.run(job, warm=False) as check:
            if check.run.status == 0 or check.run.exceeded:
                return None
        self._require_working(language)
        return check.run.stderr

    def self_test(self, language: Language) -> str | None:
        """What goes wrong with the language's own `echo` program, if anything does."""
        entry = f"echo{language.extensions[0]}"
        try:
            program = self._build(Source(entry, {entry: language.echo.encode()}, entry), language)
        except CompileError as error:
            return str(error)
        with self._pool.run(Job(program, Limits(cpu_s=10), _ECHOED + b"\n"), warm=False) as echo:
            if echo.run.succeeded and echo.stdout.read(100).strip() == _ECHOED:
                return None
            return echo.run.stderr or "it did not repeat its input"

    def _require_working(self, language: Language) -> None:
        """A toolchain that rejects every program must not give a solution CE."""
        if language.echo and language.name not in self._working:
            if fault := self.self_test(language):
                remedy = "Run `judge doctor`, or try --no-sandbox."
                raise JudgeFailure(f"{language.name} does not work here. {remedy}\n{fault}")
            self._working.add(language.name)

    def _build(self, source: Source, language: Language) -> Program:
        program = Program.of(source, self.toolchain(language))
        if not language.build:
            return program
        folder = _cache_entry(program)
        if not folder.is_dir():
            compiler = replace(program, command=language.build)
            job = Job(
                compiler,
                TOOL_LIMITS,
                files=dict(program.files),
                scratch_bytes=1024 * MB,
                keeps_first_errors=True,
            )
            with self._pool.run(job, warm=False) as built:
                if not built.run.succeeded:
                    raise CompileError(_complaint(built.run, built.stdout.read(_MESSAGE_BYTES)))
                _publish(built.scratch, folder)
        return replace(program, built=folder)


def _cache_entry(program: Program) -> Path:
    import hashlib

    from platformdirs import user_cache_path

    recipe = repr((program.toolchain.fingerprint, program.entry, sorted(program.files.items())))
    return user_cache_path("judge") / "builds" / hashlib.sha256(recipe.encode()).hexdigest()[:32]


def _complaint(run: Run, stdout: bytes) -> str:
    said = (stdout.decode(errors="replace") + run.stderr).strip()
    if run.exceeded:
        return f"The compiler passed its {run.exceeded} limit.\n{said}".strip()
    return said or f"The compiler ended with status {run.status}."


def _publish(products: Path, folder: Path) -> None:
    """All at once, so that a judge running beside us sees a whole build or none."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as pending:
        copy = Path(shutil.copytree(products, Path(pending, "build")))
        for path in copy.rglob("*"):
            path.chmod(0o755)  # a confined linker may not chmod what it made
        try:
            os.rename(copy, folder)
        except OSError:
            if not folder.is_dir():
                raise
