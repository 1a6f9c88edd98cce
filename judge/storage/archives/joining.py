"""The one rule by which the archives' layers with the same id make one problem.

The layers are ordered by their kind, so the order in which they were added does not matter. The
first gives the limits, the check and the programs. The statement, the level and the examples each
come from the first layer that has them. Tags, lists and accepted solutions come from all.
"""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.model.problem import Case, Problem
from judge.model.source import Solution, standards_of
from judge.storage.archives.registry import Archive
from judge.storage.index import KINDS, Contents, Entry

Layer = tuple[Archive, Entry]


def in_order(archives: Sequence[Archive]) -> list[Archive]:
    """Of two archives of programs the older wins, so that a new one takes no id from it."""
    return sorted(
        archives,
        key=lambda one: (KINDS.index(one.kind), one.kind == "programs" and one.added_at, one.name),
    )


def joined_entry(layers: Sequence[Layer]) -> Entry:
    first, *others = entries = [entry for _, entry in layers]
    if not others:
        return first
    saved = [first, *(entry for archive, entry in layers if archive.kind == "saved")]
    levels = [one.level for one in entries if one.level]
    return replace(
        first,
        number=next((one.number for one in entries if one.number), ""),
        tags=tuple(dict.fromkeys(tag for one in entries for tag in one.tags)),
        level=min(levels, key=lambda level: level.casefold() == "unrated", default=""),
        lists=tuple(place for one in entries for place in one.lists),
        has_statement=any(one.has_statement for one in saved),
        has_reference=any(one.has_reference for one in saved),
        has_answers=any(one.has_answers for one in saved),
    )


def joined_problem(base: Problem, layers: Sequence[Layer]) -> Problem:
    """`base` is the first layer, as it was read."""
    if not layers:
        return base
    entry = joined_entry(layers)
    saved = [(one.name, one.contents(of.place)) for one, of in layers if one.kind == "saved"]
    statements = (base.statement, *(contents.statement for _, contents in saved))
    problem = replace(
        base,
        statement=next(filter(None, statements), ""),
        tags=tuple(dict.fromkeys((*base.tags, *entry.tags))),
        level=entry.level or base.level,
    )
    # A package's author has chosen its cases, and has given them their answers.
    if not (saved and (base.case_sources or base.function)):
        return problem
    examples = next(filter(None, (contents.examples for _, contents in saved)), [])
    return _with_accepted(_with_examples(problem, examples), saved)


def with_saved_reference(problem: Problem, accepted: tuple[Solution, ...]) -> Problem:
    """The first of them gives the answers alone. The others can only be second opinions."""
    sources = problem.case_sources and replace(problem.case_sources, references=accepted[:1])
    reference = next(iter(accepted), None)
    return replace(problem, reference=reference, accepted=accepted, case_sources=sources)


def _with_examples(problem: Problem, examples: Sequence[tuple[bytes, bytes]]) -> Problem:
    if problem.samples or problem.function or not problem.case_sources:
        return problem
    cases = [Case(f"sample-{at}", *pair, sample=True) for at, pair in enumerate(examples, 1)]
    sources = replace(problem.case_sources, saved_examples=tuple(case.name for case in cases))
    return replace(problem, cases=(*cases, *problem.cases), case_sources=sources)


def _with_accepted(problem: Problem, saved: Sequence[tuple[str, Contents]]) -> Problem:
    """C and C++ come first, since their answers come soonest."""
    accepted: tuple[Solution, ...] = ()
    for solution in sorted(_solutions(saved), key=lambda one: not standards_of(one.entry)):
        if not any(map(solution.is_copy_of, accepted)):
            accepted += (solution,)
    if problem.reference or not accepted:
        return replace(problem, accepted=accepted)
    variants = (accepted[0], *problem.variants)
    return replace(with_saved_reference(problem, accepted), variants=variants)


def _solutions(saved: Sequence[tuple[str, Contents]]) -> Iterator[Solution]:
    for archive, contents in saved:
        for name, text in contents.solutions.items():
            entry = f"accepted{PurePosixPath(name).suffix.lower()}"
            yield Solution(f"{archive}/{name}", {entry: text}, entry)
