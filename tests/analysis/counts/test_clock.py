from fixtures.batched import built_for

from judge.analysis.counts.clock import WHOLE_PROGRAM, Clock
from judge.analysis.counts.stopwatch import empty_program
from judge.model.limits import MB
from judge.model.problem import Case

PROGRAM = """
megabytes = int(input())
kept = b"x" * (megabytes << 20)
for _ in range(10**9 if megabytes < 0 else 0):
    pass
"""


def test_runs_are_measured_above_start_up_and_stopped_at_the_limit():
    with built_for("a.py", PROGRAM) as built:
        clock = Clock(built)
        cases = [Case("case", text) for text in (b"0", b"40", b"word")]
        idle, large, crashed = clock.measure(cases, 5, memory=True)
        [endless] = clock.measure([Case("case", b"-1")], 0.1)
    endings = [work.ending for work in (idle, large, crashed, endless)]
    assert endings == ["returned", "returned", "crashed", "stopped"]
    assert idle.memory_bytes < 3 * MB
    assert 37 * MB < large.memory_bytes < 43 * MB
    assert endless.steps[WHOLE_PROGRAM] > idle.steps[WHOLE_PROGRAM]


def test_the_idle_program_loads_the_cpp_library_only_if_the_solution_does():
    def loads_it(built):
        program = (built.program.built / "main.exe").read_bytes()
        return b"libstdc++" in program or b"libc++" in program

    for code in ("int main() {}", "int main() { throw 1; }"):
        with built_for("a.cpp", code) as built:
            assert loads_it(built.judge.build(empty_program(built))) == loads_it(built)
