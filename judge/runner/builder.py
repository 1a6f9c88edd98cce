"""From source to a runnable program, through a cache keyed by content and toolchain."""

import os
import shutil
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.model.errors import MissingToolchain, suggestion
from judge.model.limits import MB, Limits
from judge.model.run import Run
from judge.model.source import Language, Source
from judge.runner.pool import Pool
from judge.runner.program import CompileError, Job, Program
from judge.runner.toolchain import Toolchain, find_toolchain

BUILD_LIMITS = Limits(cpu_s=60, memory_bytes=2048 * MB, output_bytes=16 * MB)
_BUILD_SCRATCH_BYTES = 1024 * MB
_MESSAGE_BYTES = 8000


class Builder:
    def __init__(self, languages: Sequence[Language], pool: Pool) -> None:
        self._languages = languages
        self._pool = pool
        self._toolchains: dict[str, Toolchain] = {}
        self._finding = threading.Lock()

    def language_of(self, source: Source) -> Language:
        suffix = PurePosixPath(source.entry).suffix.lower()
        for language in self._languages:
            if language.name == source.language or (
                not source.language and suffix in language.extensions
            ):
                return language
        if source.language:
            names = [language.name for language in self._languages]
            raise MissingToolchain(
                f"unknown language '{source.language}'. {suggestion(source.language, names)}"
            )
        known = " ".join(dict.fromkeys(end for one in self._languages for end in one.extensions))
        raise MissingToolchain(
            f"no language has this extension. Known: {known}", source.path or Path(source.name)
        )

    def toolchain(self, language: Language) -> Toolchain:
        with self._finding:
            if language.name not in self._toolchains:
                self._toolchains[language.name] = find_toolchain(language)
            return self._toolchains[language.name]

    def build(self, source: Source) -> Program:
        """Raises CompileError or MissingToolchain."""
        language = self.language_of(source)
        program = Program.of(source, self.toolchain(language))
        if not language.build:
            return program
        folder = _cache_entry(program)
        if not folder.is_dir():
            compiler = replace(program, command=language.build)
            job = Job(
                compiler,
                BUILD_LIMITS,
                files=dict(program.files),
                scratch_bytes=_BUILD_SCRATCH_BYTES,
            )
            with self._pool.run(job, warm=False) as finished:
                if not finished.run.succeeded:
                    raise CompileError(
                        _complaint(finished.run, finished.stdout.read(_MESSAGE_BYTES))
                    )
                _publish(finished.scratch, folder)
        return replace(program, built=folder)

    def syntax_error(self, program: Program) -> str | None:
        """For an interpreted language. Asked only after a failure, to spare every other run."""
        command = program.toolchain.language.syntax_check
        if not command:
            return None
        with self._pool.run(
            Job(replace(program, command=command), BUILD_LIMITS), warm=False
        ) as check:
            return check.run.stderr if check.run.status and not check.run.exceeded else None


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
