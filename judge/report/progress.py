"""A live line of progress on a terminal's standard error, and nothing at all in a pipe."""

import sys
import threading
from typing import TYPE_CHECKING

from judge.model.result import Result
from judge.model.source import Solution
from judge.report.text import visible

if TYPE_CHECKING:
    import rich.progress

_DELAY_S = 0.15  # work that ends sooner is spared the flicker, and the import of rich


class Progress:
    def __init__(self, label: str = "", total: int | None = None) -> None:
        self._label, self._done, self._total = label, 0, total
        self._display: rich.progress.Progress | None = None
        self._timer = threading.Timer(_DELAY_S, self._appear)

    def __enter__(self) -> "Progress":
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._display:
            self._display.stop()

    def update(self, label: str, done: int | None = None) -> None:
        self._label, self._done = label, self._done if done is None else done
        if display := self._display:
            display.update(display.task_ids[0], description=visible(label), completed=self._done)

    def on_result(self, solution: Solution, result: Result) -> None:
        self.update(f"{solution.name}  {result.verdict} {result.case.name}", self._done + 1)

    def _appear(self) -> None:
        from rich import progress
        from rich.console import Console

        bar = [progress.BarColumn(24), progress.MofNCompleteColumn()] if self._total else []
        label = progress.TextColumn("{task.description}", markup=False)
        display = progress.Progress(
            progress.SpinnerColumn(),
            *bar,
            label,
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.add_task(visible(self._label), total=self._total, completed=self._done)
        display.start()
        self._display = display
