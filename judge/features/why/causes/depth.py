"""A recursion that ends, but is deeper than Python allows."""

from judge.analysis.mutants.code import Code, Edit
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import Editable
from judge.features.why.causes.experiment import Experiment
from judge.model.wording import message

# The solution's own call might set a lower limit again.
_RAISED = "import sys; sys.setrecursionlimit(10**6); sys.setrecursionlimit = id\n"


def recursion_limit(experiment: Experiment, file: Editable) -> Cause | None:
    if not (isinstance(file, Code) and "RecursionError" in experiment.failure.detail):
        return None
    if not experiment.mends(file, [Edit(1, ((0, 0, _RAISED),))]):
        return None
    return Cause(
        message(
            "The recursion does end, but it is deeper than Python's limit. With "
            "`sys.setrecursionlimit(10**6)`, this input passes."
        )
    )
