from judge.analysis.counts.clock import WHOLE_PROGRAM, Clock
from judge.judging.programs import Judge
from judge.model.limits import MB
from judge.model.problem import Case, Problem
from judge.model.source import Solution
from judge.runner.runner import Runner, RunOptions
from judge.storage.languages.built_in import BUILT_IN

PROGRAM = b"""
megabytes = int(input())
kept = b"x" * (megabytes << 20)
for _ in range(10**9 if megabytes < 0 else 0):
    pass
"""


def test_runs_are_measured_above_start_up_and_stopped_at_the_limit(tmp_path):
    with Runner(RunOptions(languages=BUILT_IN, jobs=1)) as runner:
        judge = Judge(Problem(slug="p", title="p", folder=tmp_path), runner)
        clock = Clock(judge.build(Solution("a.py", {"a.py": PROGRAM}, "a.py")))
        cases = [Case("case", text) for text in (b"0", b"40", b"word")]
        idle, large, crashed = clock.measure(cases, 5, memory=True)
        [endless] = clock.measure([Case("case", b"-1")], 0.1)
    endings = [work.ending for work in (idle, large, crashed, endless)]
    assert endings == ["returned", "returned", "crashed", "stopped"]
    assert idle.memory_bytes < 3 * MB
    assert 37 * MB < large.memory_bytes < 43 * MB
    assert endless.steps[WHOLE_PROGRAM] > idle.steps[WHOLE_PROGRAM]
