"""A problem's variants made ready to run, as far as this machine has their languages."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from judge.judging.programs import BuiltSolution, Judge
from judge.model.errors import BadInput, MissingToolchain
from judge.model.source import Solution
from judge.model.wording import Wording, message


class Skipped(Struct, frozen=True):
    """A variant that cannot run on this machine. It has neither passed nor failed."""

    solution: Solution
    reason: Wording

    @property
    def note(self) -> Wording:
        return message(
            "{solution} is skipped: {reason}", solution=self.solution.name, reason=self.reason
        )


def build_variants(
    judge: Judge, variants: Sequence[Solution]
) -> tuple[list[BuiltSolution], list[Skipped]]:
    """Builds the variants in parallel."""
    outcomes = list(judge.runner.map(lambda one: _build(judge, one), variants))
    built = [one for one in outcomes if isinstance(one, BuiltSolution)]
    return built, [one for one in outcomes if isinstance(one, Skipped)]


def build_named_or_variants(
    judge: Judge, named: Sequence[Solution]
) -> tuple[list[BuiltSolution], list[Skipped]]:
    """Builds the named solutions and skips none or, if none is named, builds all the variants."""
    if named:
        return [*map(judge.build, named)], []
    built, skipped = build_variants(judge, judge.problem.variants)
    if not built:
        raise BadInput.saying(
            "{slug} has no variant that can run here. Name some files.", slug=judge.problem.slug
        )
    return built, skipped


def labels(solutions: Sequence[Solution]) -> list[str]:
    """Returns each one's name, or its path where another has the same name."""
    uses = Counter(solution.name for solution in solutions)
    return [str(one.path) if one.path and uses[one.name] > 1 else one.name for one in solutions]


def _build(judge: Judge, variant: Solution) -> BuiltSolution | Skipped:
    try:
        is_reference = variant == judge.problem.reference
        return judge.build_own(variant) if is_reference else judge.build(variant)
    except MissingToolchain as error:
        return Skipped(variant, error.message)
