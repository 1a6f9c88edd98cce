"""Every kind of edit, with how likely one of its edits is to be the fix."""

import math
from collections.abc import Callable, Container, Iterator, Mapping

from msgspec import Struct

from judge.analysis.mutants import (
    additions,
    calls,
    conditions,
    operations,
    slips,
    statements,
    values,
)
from judge.analysis.mutants.code import Code, Edit
from judge.analysis.mutants.places import Place, places_of

Edits = Callable[[Place], Iterator[Edit]]


class Kind(Struct, frozen=True):
    edits: Edits  # yields the likeliest first
    # One more means that an edit is half as likely to be the fix. None: it never is a good one.
    cost: float | None
    is_slip: bool = False  # mutants are made of these
    adds_case: bool = False  # it treats some inputs apart, so it may fit a few cases by luck


KINDS = (
    Kind(slips.wrong_operators, 1, is_slip=True),
    Kind(slips.wrong_constants, 1.5, is_slip=True),
    Kind(slips.moved_bounds, 1, is_slip=True),
    Kind(slips.dropped_conditions, 1.5, is_slip=True),
    Kind(slips.constant_conditions, None, is_slip=True),
    Kind(slips.dropped_steps, 4, is_slip=True),
    Kind(slips.skipped_statements, None, is_slip=True),
    Kind(slips.lowered_caps, None, is_slip=True),
    Kind(values.known_names, 0),
    Kind(values.other_numbers, 3.5),
    Kind(values.infinities, 5),
    Kind(values.other_texts, 2),
    Kind(values.other_empty_values, 4),
    Kind(values.other_variables, 3.5),
    Kind(values.other_variables_throughout, 5.5),
    Kind(values.other_attributes, 3.5),
    Kind(values.variables_for_values, 5.5),
    Kind(values.constants_for_values, 6.5),
    Kind(values.lengths_for_values, 6.5),
    Kind(values.other_expressions, 6),
    Kind(operations.other_operators, 3.5),
    Kind(operations.plus_or_minus_one, 3),
    Kind(operations.dropped_operations, 3),
    Kind(operations.swapped_operands, 4),
    Kind(operations.other_sides, 4),
    Kind(operations.regrouped_operands, 3),
    Kind(operations.remainders, 2),
    Kind(operations.added_operations, 5),
    Kind(operations.running_extremes, 3.5),
    Kind(operations.operations_with_variables, 7),
    Kind(operations.separate_rows, 0),
    Kind(calls.other_functions, 4),
    Kind(calls.other_arguments, 2),
    Kind(calls.sort_keys, 2),
    Kind(calls.stripped_lines, 2),
    Kind(calls.other_brackets, 2),
    Kind(calls.missing_imports, 0),
    Kind(conditions.negations, 3),
    Kind(conditions.added_conditions, 6, adds_case=True),
    Kind(conditions.other_conditions, 6),
    Kind(conditions.other_keywords, 2.5),
    Kind(conditions.guards, 4.5, adds_case=True),
    Kind(conditions.conditional_statements, 7, adds_case=True),
    Kind(statements.other_uses, 3),
    Kind(statements.deleted_statements, 3),
    Kind(statements.deleted_tests, 3),
    Kind(statements.indented_statements, 3),
    Kind(statements.moved_statements, 4.5),
    Kind(additions.final_returns, 2),
    Kind(additions.added_jumps, 5.5),
    Kind(additions.else_branches, 5.5),
    Kind(additions.copied_statements, 7.5),
    Kind(additions.new_statements, 7),
)
SLIPS = tuple(kind.edits for kind in KINDS if kind.is_slip)


def likely_fixes(
    code: Code, bounds: Mapping[str, int], lines: Container[int], *, may_add_cases: bool = True
) -> list[tuple[float, Edit]]:
    """Returns the edits of the nodes that start on these lines, each with its cost."""
    try:
        places = [place for place in places_of(code, bounds) if place.line in lines]
        return [
            (kind.cost + math.log2(rank), edit)
            for kind in KINDS
            if kind.cost is not None and (may_add_cases or not kind.adds_case)
            for place in places
            for rank, edit in enumerate(kind.edits(place), 1)
        ]
    except RecursionError:
        return []
