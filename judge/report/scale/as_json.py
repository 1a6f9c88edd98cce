"""What `scale` found, as JSON."""

from collections.abc import Sequence

from judge.analysis.counts.work import Work
from judge.analysis.growth.fit import Growth
from judge.analysis.growth.formula import Formula, sum_of
from judge.features.scale.fields import field_of, letters_of
from judge.features.scale.scale import Curve, Scaling
from judge.features.scale.timing import Point
from judge.inputs.scaling import Size
from judge.model.wording import in_english
from judge.report.as_json import Json, limits_json, result_json, skipped_json
from judge.report.scale import words

_UNKNOWN = "unknown"
_COMPARING = ("sort", "heap", "bisect")  # in the names of the built-ins that compare items


@in_english()
def scaling_json(scaling: Scaling) -> Json:
    letters = letters_of(scaling.sizes)
    return {
        "problem": scaling.problem.slug,
        "size": {"field": field_of(scaling.size), "most": scaling.size.most},
        "sizes": [
            {
                "name": size.name,
                "field": field_of(size),
                "letter": letters[size.name],
                "kind": size.kind,
                "least": size.least,
                "most": size.most,
            }
            for size in scaling.sizes
        ],
        "limits": limits_json(scaling.limits or scaling.problem.limits),
        "solutions": [_curve_json(curve, scaling) for curve in scaling.curves],
        "skipped": list(map(skipped_json, scaling.skipped)),
    }


def formula_json(growth: Growth, sizes: Sequence[Size]) -> str | None:
    return growth.formula.text(letters_of(sizes), "*") if growth.formula else None


def _curve_json(curve: Curve, scaling: Scaling) -> Json:
    return {
        "name": curve.solution.name,
        "limits": limits_json(curve.limits or scaling.problem.limits),
        **_growth_json("time", curve.time, scaling),
        **_growth_json("memory", curve.memory, scaling),
        "working_memory_formula": formula_json(curve.working_memory, scaling.sizes),
        "steps_class": _class_of(curve.steps.formula, scaling.size) if curve.steps else None,
        "held": curve.held,
        "forced": curve.forced,
        "shape": str(curve.shape) or None,
        "untried_shapes": list(map(str, curve.untried_shapes)),
        "time_limit_at": curve.time_limit_at,
        "memory_limit_at": curve.memory_limit_at,
        "failure_at": curve.failure_at,
        "failure": result_json(curve.failure) if curve.failure else None,
        "notes": list(words.notes(curve, scaling)),
        "points": list(map(_point_json, curve.points)),
    }


def _growth_json(kind: str, growth: Growth, scaling: Scaling) -> Json:
    formula, main = growth.formula, scaling.size
    factor = formula.factor_of(main.name) if formula else None
    grown = [main] if scaling.field else scaling.sizes
    return {
        f"{kind}_formula": formula_json(growth, scaling.sizes),
        f"{kind}_by_field": {field_of(size): _class_of(formula, size) for size in grown},
        f"{kind}_class": _class_of(formula, main),
        f"{kind}_candidates": [*dict.fromkeys(_class_of(one, main) for one in growth.candidates)],
        f"{kind}_exponent": factor.power if factor and not factor.is_exponential else None,
        f"{kind}_base": factor.base if factor and factor.base > 1 else None,
    }


def _class_of(formula: Formula | None, size: Size) -> str:
    """Says how the cost grows with one size, which is written as `n`."""
    if not formula:
        return _UNKNOWN
    factor = formula.factor_of(size.name)
    return "exp" if factor.is_exponential else sum_of({"n": factor}).text({"n": "n"})


def _point_json(point: Point) -> Json:
    work = point.work
    return {
        "size": point.size,
        "sizes": point.sizes,
        "cpu_s": round(point.cpu_s, 6),
        "memory_bytes": point.memory_bytes,
        "start_up_s": round(point.start_up_s, 6),
        "start_up_bytes": point.start_up_bytes,
        "lines": work and lines_run(work),
        "comparisons": work and _comparisons(work),
        "heap_bytes": work and work.memory_bytes,
    }


def lines_run(work: Work) -> int:
    own = ((place, count) for place, count in work.steps.items() if not place.built_in)
    return sum(count * max(1, len(place.lines)) for place, count in own)


def _comparisons(work: Work) -> int:
    steps = work.steps.items()
    return sum(count for place, count in steps if any(one in place.built_in for one in _COMPARING))
