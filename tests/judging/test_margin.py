"""A search's input fails a limit only well past it."""

import pytest

from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.judging.margin import judge_with_margin
from judge.judging.programs import Judge
from judge.model.limits import MB, Limits
from judge.model.problem import Case, Problem
from judge.model.source import Solution


@pytest.mark.parametrize(("megabytes", "verdict"), [(110, "AC"), (200, "MLE")])
def test_only_a_run_well_past_the_limit_fails(tmp_path, megabytes, verdict):
    problem = Problem(slug="p", title="p", folder=tmp_path, limits=Limits(memory_bytes=100 * MB))
    solution = Solution("a.py", {"a.py": f"b'x' * ({megabytes} << 20)".encode()}, "a.py")
    with open_runner(Settings(jobs=1)) as runner:
        result = judge_with_margin(Judge(problem, runner).build(solution), Case("1", b""))
    assert result.verdict == verdict
    assert verdict == "AC" or "100 MB" in str(result.message)
