"""Declares the options that several commands share."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from judge.cli.output import Output
from judge.features.settings import Settings
from judge.model.errors import BadInput
from judge.model.limits import parse_bytes, parse_seconds
from judge.model.source import parse_standard
from judge.model.wording import tr, worded, wording_of
from judge.report.files import JUNIT, ReportFile
from judge.storage.sources import is_source, source_files
from judge.storage.spelling import stored_path
from judge.storage.workspace import Workspace

MAX_JOBS = 256

Command = Callable[..., None]


def parsed_by(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Turns a parser into an option type. Without this, click shows its errors only in English."""

    @functools.wraps(parse)
    def convert(typed: str) -> object:
        try:
            return parse(typed)
        except ValueError as error:
            raise click.BadParameter(worded(wording_of(error))) from None

    return convert


def current_workspace() -> Workspace:
    return Workspace.around(Path.cwd())


def _complete_problem(context: click.Context, _: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    slugs = [slug for slug in current_workspace().problem_folders() if slug.startswith(typed)]
    return [*map(CompletionItem, slugs)] or [CompletionItem(typed, type="file")]


def _complete_file(context: click.Context, _: click.Parameter, typed: str) -> list[Any]:
    """Completes variants and local sources, since a shell does not add its file names to ours."""
    from click.shell_completion import CompletionItem

    workspace = current_workspace()
    try:
        variants = workspace.describe(workspace.locate(context.params["problem_name"])).variants
    except (BadInput, OSError):
        variants = ()
    names = [variant.name for variant in variants if variant.name.startswith(typed)]
    if not names:
        return [CompletionItem(typed, type="file")]
    names += [path.name for path in source_files(Path()) if path.name.startswith(typed)]
    return [*map(CompletionItem, dict.fromkeys(names))]


def _as_stored(spell: Callable[[str], str]) -> Callable[..., object]:
    def callback(
        _: click.Context, __: click.Parameter, typed: str | tuple[str, ...] | None
    ) -> object:
        return tuple(map(spell, typed)) if isinstance(typed, tuple) else typed and spell(typed)

    return callback


def problem_argument(
    name: str = "problem_name", metavar: str = "PROBLEM", **options: Any
) -> Callable[[Command], Command]:
    options["callback"] = _as_stored(lambda typed: current_workspace().as_stored(typed))
    return click.argument(name, metavar=metavar, shell_complete=_complete_problem, **options)


def file_argument(name: str, metavar: str, **options: Any) -> Callable[[Command], Command]:
    options["callback"] = _as_stored(stored_path)
    return click.argument(name, metavar=metavar, shell_complete=_complete_file, **options)


class _StoredPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(stored_path(str(value)), param, ctx)


def problem_and_files(
    workspace: Workspace, first: str, files: tuple[str, ...]
) -> tuple[str, tuple[str, ...]]:
    """Reads `[PROBLEM] FILE...`, whose first word is a FILE if it is the path of a source."""
    if Path(first).is_file() and is_source(Path(first)):
        from judge.storage.inference import problem_of

        return problem_of(workspace, Path(first)), (first, *files)
    if not files:
        workspace.locate(first)  # a mistyped name is the likelier fault
        raise click.UsageError(tr("Missing argument 'FILE...'."))
    return first, files


def optional_problem(
    workspace: Workspace, first: str, files: tuple[str, ...], *, no_problem: bool, case: str | None
) -> tuple[str | None, tuple[str, ...]]:
    """Reads `[PROBLEM] [FILE]...` for a command that also works with no problem."""
    if not (no_problem or (Path(first).is_file() and is_source(Path(first)))):
        return first, files
    files = first, *files
    for word in files:
        if word in workspace.problem_folders() and not Path(word).is_file():
            raise click.UsageError(
                tr("Choose one of {slug} and --no-problem.", slug=word)
                if no_problem
                else tr("{slug} is a problem. Name it first, before the files.", slug=word)
            )
    name = None if no_problem else implied_by(workspace, files)
    if name is None and case is not None:
        raise click.UsageError(tr("--case needs a PROBLEM. For a file, use --input."))
    return name, files


def implied_by(workspace: Workspace, files: Sequence[str]) -> str | None:
    """Returns the one problem that the paths of the files name, if there is any."""
    from judge.storage.inference import implied_problem

    paths = [path for path in map(Path, files) if path.exists()]
    names = filter(None, (implied_problem(workspace, path) for path in paths))
    first, *others = {workspace.address(name): name for name in names}.values() or [None]
    if others:
        raise click.UsageError(
            tr(
                "The paths name two problems, {first} and {second}. Put one of them before the "
                "files, or add --no-problem.",
                first=first,
                second=others[0],
            )
        )
    return first


def pass_workspace(command: Command) -> Command:
    return functools.wraps(command)(lambda **options: command(current_workspace(), **options))


def refuse_together(**options: object) -> None:
    if all(options.values()):
        first, second = options
        raise click.UsageError(
            tr("Choose one of --{first} and --{second}.", first=first, second=second)
        )


def input_option(help: str) -> Callable[[Command], Command]:
    path = _StoredPath(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
    return click.option("--input", "input_path", type=path, metavar="FILE", help=help)


def given_input(path: Path) -> Path | bytes:
    """A pipe, such as the shell's <(...), can be read only once, so it is read here."""
    from judge.cases.chosen import MOST_BYTES

    if path != Path("-") and path.is_file():
        return path
    with click.open_file(path, "rb") as pipe:
        return bytes(pipe.read(MOST_BYTES + 1))


def report_option(kind: ReportFile, *names: str, help: str) -> Callable[[Command], Command]:
    def checked(context: click.Context, _: click.Parameter, path: Path | None) -> Path | None:
        """Checks the path at once, so that no judging or measuring is wasted."""
        if path and not context.resilient_parsing:
            kind.require_free(path)
        return path

    path = click.Path(dir_okay=False, path_type=Path)
    return click.option(*names, type=path, metavar="FILE", callback=checked, help=help)


no_problem_option = click.option(
    "--no-problem", is_flag=True, help="Ignore the problem that the path of FILE names."
)
junit_option = report_option(JUNIT, "--junit", help="Also write a JUnit XML report.")
json_option = click.option(
    "--json",
    "output",
    is_flag=True,
    callback=lambda _context, _option, as_json: Output(as_json),
    help="Print one JSON object.",
)
cluster_option = click.option(
    "--cluster",
    metavar="ADDRESS",
    help="Judge on a Dask cluster, such as tcp://HOST:8786. `local` starts one here.",
)

_LIMIT_OPTIONS = [
    click.option(
        "--time-limit",
        type=parsed_by(parse_seconds),
        metavar="TIME",
        help="CPU time for a case, such as 500ms.",
    ),
    click.option(
        "--memory-limit",
        type=parsed_by(parse_bytes),
        metavar="SIZE",
        help="Memory for a case, such as 128MB.",
    ),
    click.option(
        "--output-limit", type=parsed_by(parse_bytes), metavar="SIZE", help="Output for a case."
    ),
    click.option(
        "--std",
        type=parsed_by(parse_standard),
        metavar="NAME",
        help="The standard of C++ or C, such as c++17.",
    ),
]
_RUNNER_OPTIONS = [
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, MAX_JOBS),
        metavar="N",
        help="Cases at a time. [default: the usable cores]",
    ),
    click.option(
        "--python", metavar="PATH", help="The interpreter for Python files, such as pypy3."
    ),
    click.option("--cold", is_flag=True, help="Start a new interpreter for every case."),
    click.option(
        "--no-sandbox",
        "sandbox",
        flag_value=False,
        default=True,
        type=bool,
        help="Do not confine programs.",
    ),
    click.option("--portable", is_flag=True, help="Use the runner that serves macOS and Windows."),
]


def judging_options(command: Command) -> Command:
    return _as_settings(command, _LIMIT_OPTIONS + _RUNNER_OPTIONS)


def runner_options(command: Command) -> Command:
    return _as_settings(command, _RUNNER_OPTIONS)


def _as_settings(command: Command, added: Sequence[Callable[[Command], Command]]) -> Command:
    """Adds options of `Settings`, and passes them on as one argument, `settings`."""

    @functools.wraps(command)
    def with_settings(**options: Any) -> None:
        chosen = {name: options.pop(name) for name in Settings.__struct_fields__ if name in options}
        command(settings=Settings(**chosen), **options)

    for option in reversed(added):
        option(with_settings)
    return with_settings
