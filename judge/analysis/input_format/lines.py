"""Groups the steps of a validator into the lines of its input."""

import re
from collections import deque
from collections.abc import Sequence
from typing import TypeGuard

from msgspec.structs import replace

from judge.analysis.input_format.outline import (
    BREAK,
    CONTINUE,
    LAST_LINE_END,
    LINE_END,
    RETURN,
    UNKNOWN,
    Branch,
    Condition,
    Line,
    Mark,
    Repeat,
    Step,
    Value,
    every_step,
    has_values,
)

_JUMPS = (BREAK, CONTINUE, RETURN)


def repeated(loop: Repeat, *, may_be_empty: bool) -> list[Step]:
    """Moves a line end that only the last round reads to after the loop."""
    if not any(re.search(rf"\b{loop.index}\b", text) for text in _terms_in(loop.body)):
        loop = replace(loop, index="")
    reading = [step for step in loop.body if not isinstance(step, Condition)]
    if reading[-1:] != [LAST_LINE_END] or loop.may_stop:
        return [loop] if loop.body else []
    line = replace(loop, body=tuple(step for step in loop.body if step != LAST_LINE_END)), LINE_END
    return [Branch(f"{loop.times} > 0", line, ())] if may_be_empty else list(line)


def without_last(jump: Mark, steps: Sequence[Step], or_else: Mark | None = None) -> list[Step]:
    """Removes the jump where nothing follows it. Elsewhere it is replaced by `or_else`."""

    def rewritten(steps: Sequence[Step], is_last: bool) -> tuple[Step, ...]:
        kept: list[Step] = []
        for place, step in enumerate(steps := _with_rest_in_branches(steps), 1):
            is_at_end = is_last and place == len(steps)
            if isinstance(step, Branch):
                otherwise = step.otherwise and rewritten(step.otherwise, is_at_end)
                kept.append(Branch(step.condition, rewritten(step.then, is_at_end), otherwise))
            elif isinstance(step, Repeat):
                kept.append(replace(step, body=rewritten(step.body, False)))
            elif step != jump or not is_at_end:
                kept.append(or_else or step if step == jump else step)
        return tuple(kept)

    return list(rewritten(steps, True))


def as_lines(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Ends with UNKNOWN at the first place where the lines are not plain."""
    return _lines(steps, may_end_in_line=True)


def _lines(steps: Sequence[Step], *, may_end_in_line: bool = False) -> tuple[Step, ...]:
    done: list[Step] = []
    line: list[Step] = []
    waiting = deque(steps)
    while waiting and UNKNOWN not in every_step(done[-1:]):
        step = waiting.popleft()
        if step == LINE_END:
            done.append(Line(tuple(line)))
            line = []
        elif _is_within_line(step) and (line or has_values(step)):
            line.append(step)
        elif _ends_list_unless_empty(step, line):
            done.append(replace(step, then=(Line(tuple(line)),)))
            line = []
        elif line and isinstance(step, Branch) and (parts := _split(step)):
            waiting.extendleft(reversed(parts))
        elif line or step == LAST_LINE_END:
            done.append(_unfinished(line))
            line = []
        elif isinstance(step, Repeat):
            body = _lines(step.body)
            # Unless one line of the body is whole, a round may be only a part of a line.
            has_line = any(
                isinstance(one, Line) and UNKNOWN not in one.items for one in every_step(body)
            )
            done.append(replace(step, body=body) if has_line else UNKNOWN)
        elif isinstance(step, Branch):
            otherwise = step.otherwise and _lines(step.otherwise)
            done.append(Branch(step.condition, _lines(step.then), otherwise))
        else:
            done.append(step)
    if line:
        done.append(Line(tuple(line)) if may_end_in_line else _unfinished(line))
    return tuple(done)


def _unfinished(line: Sequence[Step]) -> Step:
    """A line that starts with a list may not be there at all."""
    return Line((*line, UNKNOWN)) if line and isinstance(line[0], Value) else UNKNOWN


def _ends_list_unless_empty(step: Step, line: Sequence[Step]) -> TypeGuard[Branch]:
    match line:
        case [Repeat(times=times)]:
            return step == Branch(f"{times} > 0", (LINE_END,), ())
    return False


def _is_within_line(step: Step) -> bool:
    if isinstance(step, Repeat):  # which a `break` does not leave
        return all(one == BREAK for one in every_step(step.body) if isinstance(one, Mark))
    if isinstance(step, Branch):
        return all(map(_is_within_line, step.then + (step.otherwise or ())))
    return not isinstance(step, Mark)


def _split(branch: Branch) -> list[Step] | None:
    """Parts a branch into one that finishes the line, the line's end, and one for what follows."""
    then = _at_line_end(branch.then)
    otherwise = (None, None) if branch.otherwise is None else _at_line_end(branch.otherwise)
    if not (then and otherwise):
        return None
    halves = (Branch(branch.condition, *arms) for arms in zip(then, otherwise, strict=True))
    first, second = ([half] if half.then or half.otherwise else [] for half in halves)
    if not first and branch.otherwise is None and branch.condition:
        return [Condition(branch.condition), LINE_END, *second]  # such as a command with no value
    return [*first, LINE_END, *second]


def _at_line_end(steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], tuple[Step, ...]] | None:
    for place, step in enumerate(steps):
        before, after = steps[:place], steps[place + 1 :]
        if step == LINE_END:
            return before, after
        if not _is_within_line(step):
            parts = _split(step) if isinstance(step, Branch) else None
            return _at_line_end((*before, *parts, *after)) if parts else None
    return None


def _with_rest_in_branches(steps: Sequence[Step]) -> list[Step]:
    """What follows `if (...) break;` is read only where the condition is false."""
    for place, step in enumerate(steps):
        before, rest = steps[:place], tuple(steps[place + 1 :])
        if step in _JUMPS:
            return [*before, step]
        if isinstance(step, Branch) and rest and step.otherwise is not None:
            if step.then and step.then[-1] in _JUMPS:
                return [*before, replace(step, otherwise=step.otherwise + rest)]
            if step.otherwise and step.otherwise[-1] in _JUMPS:
                return [*before, replace(step, then=step.then + rest)]
    return list(steps)


def _terms_in(steps: Sequence[Step]) -> list[str]:
    texts: list[object] = []
    for step in every_step(steps):
        match step:
            case Value():
                texts += step.least, step.most
            case Repeat():
                texts += step.times, step.until
            case Branch(condition=text) | Condition(text=text):
                texts.append(text)
    return list(map(str, texts))
