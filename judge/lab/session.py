"""Opens a judge on a problem, as every command and the Python API do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.judge import Judge
from judge.model.errors import BadInput
from judge.model.limits import MB, Limits
from judge.model.problem import Problem
from judge.runner.runner import Runner, RunOptions
from judge.storage.languages import PACKAGE_LANGUAGES, load_languages
from judge.storage.workspace import BUNDLED

OnProgress = Callable[[str], None]  # is told, in a few words, what is being done


class Settings(Struct, frozen=True, kw_only=True):
    """What the user may choose about any judging. None means the problem's or machine's own."""

    jobs: int | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    output_limit: int | None = None
    python: str | None = None
    cold: bool = False
    sandbox: bool = True
    portable: bool = False

    def __post_init__(self) -> None:
        for name in ("jobs", "time_limit", "memory_limit", "output_limit"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and value > 0):
                raise BadInput(f"{name} must be a number above 0, not {value!r}")

    @property
    def overrides(self) -> list[str]:
        """The options that change what is asked of a solution, as they would be typed."""
        flags = {
            "--time-limit": self.time_limit and f"{self.time_limit:g}s",
            "--memory-limit": self.memory_limit and _exact_size(self.memory_limit),
            "--output-limit": self.output_limit and _exact_size(self.output_limit),
            "--python": self.python,
        }
        return [word for flag, value in flags.items() if value for word in (flag, value)]

    def limits(self, own: Limits) -> Limits:
        return Limits(
            self.time_limit or own.cpu_s,
            self.memory_limit or own.memory_bytes,
            self.output_limit or own.output_bytes,
        )


def _exact_size(size: int) -> str:
    return f"{size}B" if size % MB else f"{size // MB}MB"


def open_runner(settings: Settings, problem: Problem | None = None) -> Runner:
    bundled = [BUNDLED / part for part in ("problems", "solutions", "testcases")]
    return Runner(
        RunOptions(
            languages=load_languages(settings.python) + (PACKAGE_LANGUAGES if problem else ()),
            jobs=settings.jobs,
            cold=settings.cold,
            sandbox=settings.sandbox,
            portable=settings.portable,
            hidden=(*bundled, *(problem.private_folders if problem else ())),
        )
    )


@contextmanager
def open_judge(problem: Problem, settings: Settings) -> Iterator[Judge]:
    with open_runner(settings, problem) as runner:
        runner.pool.start_slots(len(problem.cases))
        if problem.plan:
            from judge.lab.on_demand import complete

            problem = complete(problem, runner)
        problem = replace(problem, limits=settings.limits(problem.limits))
        if problem.timing and not settings.time_limit:
            from judge.lab.time_limit import with_time_limit

            problem = with_time_limit(Judge(problem, runner), problem.timing)
        yield Judge(replace(problem, timing=None), runner)
