"""Builds a C or C++ solution with more flags than it is judged with."""

from msgspec.structs import replace

from judge.judging.programs import BuiltSolution, Judge
from judge.model.source import Solution
from judge.runner.build.builder import Builder
from judge.runner.build.compiler import with_flags


def build_with_flags(
    judge: Judge, solution: Solution, flags: tuple[str, ...], environment: tuple[str, ...] = ()
) -> BuiltSolution:
    """The solution is held to the problem's rules as it is judged, and not with these flags."""
    if judge.problem.rules and not (plain := judge.build(solution)).compiles:
        return plain
    usual = judge.runner.builder.language_of(solution)
    language = replace(
        usual,
        build=with_flags(usual.build, *flags),
        environment=(*usual.environment, *environment),
    )
    other = judge.relaxed().for_one_submission()
    other.runner.builder = Builder([language], other.runner.pool)
    built = other.build(solution)
    built.judge = judge  # which builds the checker, in its usual way
    return built
