"""Puts what `scale` found into plain text for a terminal, a page or a post."""

from collections.abc import Iterable, Iterator, Sequence

from judge.analysis.growth.fit import Growth
from judge.features.scale.fields import letters_of
from judge.features.scale.scale import Curve, Scaling
from judge.features.scale.timing import sizes_text
from judge.inputs.scaling import Size
from judge.model.verdict import Verdict
from judge.model.wording import tr, worded

_MOST_DIGITS = 9  # a size with more is written as 1.2e12


def formula_text(growth: Growth, sizes: Sequence[Size]) -> str:
    """Says `n or n log n` where the measurements cannot tell them apart."""
    formulas = growth.candidates or filter(None, [growth.formula])
    named, *others = [one.text(letters_of(sizes)) for one in formulas] or [tr("undecided")]
    for other in others:
        named = tr("{named} or {other}", named=named, other=other)
    return named


def legend(growths: Iterable[Growth], sizes: Sequence[Size]) -> str:
    """Explains the letters that stand for longer names."""
    formulas = (formula for one in growths for formula in (one.formula, *one.candidates) if formula)
    used = {name for formula in formulas for name in formula.names}
    letters = letters_of(sizes).items()
    return ", ".join(
        f"{short} = {name}" for name, short in letters if name in used and short != name
    )


def class_text(growth: Growth, scaling: Scaling) -> str:
    return formula_text(growth, scaling.sizes)


def symbol(scaling: Scaling) -> str:
    """Returns the letter of the size that the curves are drawn against."""
    return letters_of(scaling.sizes)[scaling.size.name]


def bounds_text(scaling: Scaling) -> str:
    letters = letters_of(scaling.sizes)
    growths = [growth for one in scaling.curves for growth in (one.time, one.memory)]
    formulas = [formula for one in growths for formula in (one.formula, *one.candidates) if formula]
    shown = {scaling.size.name}.union(*(formula.names for formula in formulas))
    bounds = [
        " = ".join(dict.fromkeys([letters[size.name], size.name])) + f" ≤ {size_text(size.most)}"
        for size in scaling.sizes
        if size.name in shown
    ]
    return tr("{bounds}; {limits}", bounds=", ".join(bounds), limits=scaling.problem.limits)


def size_text(size: int) -> str:
    if size < 10**_MOST_DIGITS:
        return f"{size:,}"
    digits = str(size)
    return f"{digits[0]}.{digits[1]}".removesuffix(".0") + f"e{len(digits) - 1}"


def first_limit(curve: Curve) -> tuple[int, Verdict] | None:
    """Returns the size at which it fails first, as seen or predicted, and the verdict."""
    limits = [(curve.time_limit_at, Verdict.TLE), (curve.memory_limit_at, Verdict.MLE)]
    limits += [(curve.failure_at, curve.failure.verdict)] if curve.failure else []
    return min(((size, verdict) for size, verdict in limits if size), default=None)


def limit_text(curve: Curve, scaling: Scaling) -> str:
    if not (limit := first_limit(curve)):
        return ""
    size, verdict = limit
    if size == curve.failure_at:
        at = f"{symbol(scaling)} = {size_text(size)}"
    else:  # a prediction is good for two digits
        at = f"{symbol(scaling)} ≈ {size_text(size - size % 10 ** max(0, len(str(size)) - 2))}"
    return tr("{verdict} at {size}", verdict=verdict, size=at)


def caveats(scaling: Scaling) -> Iterator[str]:
    if any(curve.untried_shapes for curve in scaling.curves):
        yield tr("Time ran out before every shape of input was tried. Try a larger --budget.")


def notes(curve: Curve, scaling: Scaling) -> Iterator[str]:
    """Yields the sentences that follow the solution's name."""
    if failure := curve.failure:
        what = str(failure.verdict)
        if failure.verdict is not Verdict.CE:
            what = tr("{verdict} on {case}", verdict=failure.verdict, case=failure.case.name)
        sentence = f"{what}: {worded(failure.message).rstrip('.')}."
        if not failure.counts:
            sentence = tr(
                "{sentence} That input may break a condition of the statement.", sentence=sentence
            )
        yield sentence
        if failure.hint:
            yield worded(failure.hint)
    if curve.refusal:
        yield tr("It failed on an input that was left out ({reason}).", reason=curve.refusal)
    if curve.limits and curve.limits != scaling.problem.limits:
        yield tr("The limits for its language are {limits}.", limits=curve.limits)
    if not curve.points:
        return
    if not curve.time.formula:
        yield _why_no_time(curve, scaling)
    elif not curve.steps:
        yield tr("Its steps cannot be counted, and the clock cannot show a logarithm.")
    if not curve.memory.formula and curve.memory.reason != curve.time.reason:
        if curve.memory.reason == "too small":
            yield tr("It uses too little memory to tell from its runtime's own.")
        else:
            yield tr("Its memory follows no class clearly.")
    if curve.memory.formula and curve.working_memory.formula not in (None, curve.memory.formula):
        memory = class_text(curve.working_memory, scaling)
        yield tr("Apart from its answer, its memory is {memory}.", memory=memory)
    if curve.held:
        yield tr("Held fixed: {sizes}.", sizes=sizes_text(curve.held))


def _why_no_time(curve: Curve, scaling: Scaling) -> str:
    top = f"{symbol(scaling)} = {size_text(curve.points[-1].size)}"
    match curve.time.reason:
        case "hidden work" if curve.steps:
            return tr(
                "Its steps grow as {steps}, but its time grows faster: some work is not counted.",
                steps=class_text(curve.steps, scaling),
            )
        case "a slower case":
            return tr("That case is far slower than any shape that was tried.")
        case "too small":
            return tr("It is too quick to time, even at {top}.", top=top)
        case "too few sizes":
            return tr("Too few sizes could be run to name a class.")
    if curve.time.candidates:
        return tr("Up to {top}, its costs fit more than one class.", top=top)
    return tr("Up to {top}, no class predicts its costs.", top=top)
