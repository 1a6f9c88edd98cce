"""Commands: parse options, call down, hand the result to `report`."""

import atexit
import errno
import gc
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

# ruff: noqa: E402
gc.set_threshold(20_000)  # new objects. At the usual 700, imports set off 4 ms of collecting

import click

from judge.cli.status import Status
from judge.locale import LANGUAGES, translator, user_language
from judge.model.errors import BadInput, JudgeFailure, suggestion
from judge.model.wording import Translate, Wording, message, set_translation, tr, wording_of

# Each is the `command` of the module of its name, loaded only when it is asked for.
_COMMANDS = (
    "list",
    "next",
    "show",
    "run",
    "try",
    "submit",
    "why",
    "history",
    "compare",
    "scale",
    "stress",
    "trace",
    "archive",
    "new",
    "import",
    "listen",
    "adopt",
    "gen",
    "verify",
    "export",
    "serve",
    "backup",
    "restore",
    "doctor",
)
_MODULES = {"import": "import_", "next": "next_", "try": "try_"}
_ON_EVERY_SAVE = ("run", "submit", "stress")  # their supervisors start while they are imported


class _Commands(click.Group):
    translate: Translate | None = None

    def __call__(self, *args: Any, **options: Any) -> Any:
        """Runs the command line as the whole program."""
        endings: list[SystemExit] = []
        if sys.argv[1:2] == ["run"]:  # which leaves no history or file open
            atexit.register(_exit_quickly, endings)  # first in, so it runs after the others
        try:
            return super().__call__(*args, **options)
        except SystemExit as ending:
            endings.append(ending)
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS]  # here `list` may be the module of that command

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(
                tr(
                    "No such command {cmd_name}. {suggestion}",
                    cmd_name=repr(cmd_name),
                    suggestion=suggestion(cmd_name, _COMMANDS),
                )
            )
        # Modules live until we exit, so collecting among them only slows the start and the end.
        gc.disable()
        module = import_module(f"judge.cli.{_MODULES.get(cmd_name, cmd_name)}")
        gc.freeze()
        gc.enable()
        command: click.Command = module.command
        self._translate_help(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        uses_supervisors = sys.platform == "linux" and "--portable" not in args
        if uses_supervisors and args[0] in _ON_EVERY_SAVE and not ctx.resilient_parsing:
            from judge.runner.linux.spawn import start_spares

            start_spares()
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        language, args = _language_first(args)
        self._use(language if language in LANGUAGES else user_language())
        with _ending_at_a_closed_pipe():
            return super().parse_args(ctx, args)

    def _use(self, language: str) -> None:
        self.translate = translator(language)
        set_translation(self.translate)
        if self.translate:
            from judge.cli.language import translate_click

            translate_click(self.translate)
        self._translate_help(self)

    def _translate_help(self, command: click.Command) -> None:
        if self.translate:
            from judge.cli.language import translate_help

            translate_help(command, self.translate)

    def invoke(self, ctx: click.Context) -> Any:
        """Runs the command, and turns each kind of error into its documented exit status."""
        try:
            with _ending_at_a_closed_pipe():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            sys.exit(Status.INTERRUPTED)
        except BadInput as error:
            _fail(wording_of(error), Status.BAD_INPUT)
        except JudgeFailure as error:
            _fail(wording_of(error), Status.JUDGE_FAILED)
        except OSError as error:
            if error.filename:
                _fail(f"{error.filename}: {error.strerror}", Status.BAD_INPUT)
            _fail(wording_of(error), Status.JUDGE_FAILED)
        except Exception:
            import traceback

            # Python's own status for a crash, 1, would blame the solution.
            _fail(
                message("this is a bug in judge\n{traceback}", traceback=traceback.format_exc()),
                Status.JUDGE_FAILED,
            )


def _language_first(args: list[str]) -> tuple[str, list[str]]:
    """Returns the value of `--lang`, and the arguments with that option moved to the front.

    It is needed before anything is parsed, since parsing may print help or an error.
    """
    language, option, others = "", [], []
    words = iter(args)
    for word in words:
        if word == "--":
            others += [word, *words]
        elif word == "--lang" or word.startswith("--lang="):
            language = next(words, "") if word == "--lang" else word.partition("=")[2]
            option.append(f"--lang={language}")
        else:
            others.append(word)
    return language, option + others


def _exit_quickly(endings: list[SystemExit]) -> None:
    """Skips the interpreter's shutdown, which takes a twentieth of a short run."""
    if endings and isinstance(status := endings[0].code, int):
        with suppress(OSError, AttributeError):  # a stream is None if it was closed at the start
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)


@contextmanager
def _ending_at_a_closed_pipe() -> Iterator[None]:
    """Gives a closed pipe its own status. click and rich use 1, which blames the solution."""
    try:
        yield
    except (OSError, SystemExit) as ending:
        if not _is_closed_pipe(ending.__context__ if isinstance(ending, SystemExit) else ending):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it exits
        sys.exit(Status.READER_GONE)


def _is_closed_pipe(error: BaseException | None) -> bool:
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename and stat.S_ISFIFO(os.fstat(1).st_mode)  # as Windows reports it
    return isinstance(error, BrokenPipeError)


def _fail(reason: Wording, status: Status) -> NoReturn:
    from judge.report.terminal.errors import print_error

    print_error(reason)
    if "--json" in sys.argv:
        from judge.report.as_json import print_json

        print_json({"error": reason})
    sys.exit(status)


@click.group("judge", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help="The language of messages. [default: from the locale]",
)
@click.version_option(package_name="judge")
def main() -> None:
    """An online judge on your own machine. Try: judge compare perfect-crime"""
    from judge.cli.options import current_workspace

    current_workspace().remove_leftovers()
