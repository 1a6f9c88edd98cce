"""Counts the trials of each row, and prints them as one Markdown table."""

from collections import Counter
from statistics import median

from benchmarks.field.survey import Trial
from benchmarks.harness import print_table


class Table:
    def __init__(self) -> None:
        self._trials: dict[str, list[Trial]] = {}
        self._skipped: list[list[str]] = []

    def count(self, trial: Trial) -> None:
        self._trials.setdefault(trial.row, []).append(trial)

    def skip(self, survey: str, unset: list[str]) -> None:
        self._skipped.append([survey, "skipped", "", f"Set {' and '.join(unset)}"])

    def print(self) -> None:
        rows = [[row, *_figures(trials)] for row, trials in self._trials.items()]
        print_table(["What", "Result", "Share", "The rest"], rows + self._skipped)


def _figures(trials: list[Trial]) -> list[str]:
    if times := [trial.seconds for trial in trials if trial.seconds is not None]:
        return [f"{median(times):.1f} s", "", f"{max(times):.1f} s at worst"]
    misses = [trial.miss for trial in trials]
    successes = misses.count(None)
    kinds = Counter(filter(None, misses)).most_common()
    return [
        f"{successes} of {len(misses)}",
        f"{100 * successes // len(misses)}%",  # Rounded down, so that 100% means all.
        ", ".join(f"{count} {kind}" for kind, count in kinds),
    ]
