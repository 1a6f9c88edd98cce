"""An online judge on your own machine. The public API is what `__all__` names."""

# The supervisor process imports this package too, so it loads nothing until asked, not even typing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import compare_files, judge_batch, judge_file, load_problem
    from judge.features.settings import Settings
    from judge.features.submissions.batch import BatchItem
    from judge.model.errors import BadInput, JudgeFailure
    from judge.model.problem import Problem
    from judge.model.result import Judgement, Result
    from judge.model.verdict import Verdict

__all__ = [
    "BadInput",
    "BatchItem",
    "JudgeFailure",
    "Judgement",
    "Problem",
    "Result",
    "Settings",
    "Verdict",
    "compare_files",
    "judge_batch",
    "judge_file",
    "load_problem",
]

_HOMES = ("model.errors", "model.verdict", "model.problem", "model.result", "api")


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute '{name}'")
    homes = (import_module(f"judge.{home}") for home in _HOMES)
    return next(getattr(home, name) for home in homes if hasattr(home, name))
