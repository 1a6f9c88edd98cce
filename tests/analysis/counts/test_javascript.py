import shutil

import pytest
from fixtures.batched import built_for, ordinary

from judge.analysis.counts.meters import meter_of
from judge.model.function import Signature
from judge.model.problem import Case

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

SCRIPT = """"use strict"
const [kind, n] = require("fs").readFileSync(0, "utf8").split(" ").map(Number)
const all = Array(kind === 1 ? n : 3).fill(0).map((_, at) => at)
if (kind === 0) for (let i = 0; i < n; i++);
else if (kind === 1) while (all.length) all.includes(-1), all
  .shift()
else if (kind === 2) for (let i = 0; i < n; i++) console.log("x".repeat(99))
else if (kind === 3) for (let i = 0; i < 1e9; i++) try { for (let j = 0; j < 9; j++) {} } catch {}
else if (kind === 4) null.crash
class Queue { shift() { return 5 } }
class Own extends Array { join() { return super.join("-") } }
outer: for (const one of [...new Set(all)]) { do continue outer; while (true) }
switch (kind) { case 5: console.log(new Queue().shift(), Own.from("ab").join(), all.no?.slice(1)) }
console.log(`${[...all.slice(1,).reverse()].join()}`, (() => ({ is: this }))().is, "한".concat())
console.log((function () { return"a b".split(" ") && this })())
"""
FUNCTION = """function solution(all) {
  if (!all[0]) return 0;
  return all.sort((a, b) => a - b)[0];
}
"""


def measure(built, *inputs, most_s=1):
    return meter_of(built).measure([Case("case", text.encode()) for text in inputs], most_s)


def steps(work, line, built_in=""):
    places = (one for one in work.steps if (one.line, one.built_in) == (line, built_in))
    return max((work.steps[place] for place in places), default=0)


@pytest.fixture(scope="module")
def script():
    with built_for("a.js", SCRIPT) as built:
        yield built


@pytest.fixture(scope="module")
def works(script):
    inputs = "0 1000", "1 100", "2 1000", "3 0", "4 0", "5 0", "0 1000"
    return measure(script, *inputs, most_s=0.02)


def test_statements_and_built_ins_are_counted_in_each_run(works):
    assert steps(works[0], 4) == 1000
    assert works[0] == works[-1]
    assert steps(works[1], 5, "includes") == steps(works[1], 6, "shift") == 5050
    assert steps(works[1], 3, "fill") == 100


def test_long_output_is_io_and_does_not_stop_a_run(works):
    assert works[2].ending == "returned"
    assert [n for place, n in works[2].steps.items() if place.is_io and place.line == 7] == [1000]


def test_a_run_keeps_its_counts_when_it_is_stopped_or_crashes(works):
    stopped, crashed = works[3:5]
    assert (stopped.ending, crashed.ending) == ("stopped", "crashed")
    assert stopped.spent_s == pytest.approx(0.02, rel=0.2)
    assert max(crashed.lines) == 9


def test_counting_does_not_change_what_a_program_prints(script, works):
    assert works[5].ending == "returned"
    assert [(works[5].ending, works[5].output)] == ordinary(script, ["5 0"])
    assert not steps(works[5], 13, "shift")


def test_a_function_does_not_pay_for_its_arguments():
    with built_for("a.js", FUNCTION, Signature("solution", ("all",))) as built:
        idle, work = measure(built, f"{[0] * 50_000}\n", f"{list(range(1, 1024))}\n")
    assert sum(idle.steps.values()) == 2
    assert steps(work, 3, "sort") == 1023 * 10
