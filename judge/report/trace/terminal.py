"""Prints a trace in a screen or two. The page has every step."""

from collections.abc import Callable, Iterable, Iterator

import click
from msgspec.structs import replace

from judge.analysis.trace.grids import Table
from judge.analysis.trace.trace import Step, Trace
from judge.analysis.trace.trees import Node, Tree
from judge.features.trace.trace import TracedSolution, Tracing
from judge.model.verdict import Verdict
from judge.model.wording import tr, worded
from judge.report.terminal import text
from judge.report.terminal.failure import print_failure
from judge.report.terminal.text import clipped, counted, dim, visible
from judge.report.trace import words

_TREE_LINES = 48
_SEARCH_LINES = 48
_ROUNDS = 12
_TABLES = 3
_TABLE_ROWS = 16
_WRITES = 5
_DEEPEST_INDENT = 12


def print_tracing(tracing: Tracing) -> None:
    width = text.terminal_width() - 2
    slug = "" if tracing.problem.is_ad_hoc else f"{tracing.problem.slug}  "
    start = " ↵ ".join(words.input_lines(tracing, 20))
    click.echo(
        dim(_fit(slug + ":  ".join(filter(None, [words.input_name(tracing), start])), width))
    )
    for traced in tracing.solutions:
        click.echo()
        _print_solution(tracing, traced, width)


def _print_solution(tracing: Tracing, traced: TracedSolution, width: int) -> None:
    result, trace = traced.result, traced.trace
    name = text.bold(traced.solution.name)
    if result:
        click.echo(f"{text.badge(result.verdict)} {name}")
    else:
        reason = words.no_verdict(tracing)
        click.echo(f"{name}  {dim(reason)}" if reason else name)
    if trace:
        click.echo("\n".join(text.wrapped(words.summary(trace), width)))
        for section in _sections(trace, width - 2):
            heading, *lines = section
            click.echo("\n  ".join([f"\n{heading}", *lines]))
    for note in words.notes(traced):
        click.secho("\n" + "\n".join(text.wrapped(note, width)), fg="yellow")
    if result and result.verdict is not Verdict.AC:
        click.echo()
        print_failure(replace(result, case=replace(result.case, name=words.input_name(tracing))))


def _sections(trace: Trace, width: int) -> Iterator[Iterable[str]]:
    if trace.calls:
        yield _calls(trace.calls, _paths(trace), width)
    for tree in trace.searches[:2]:
        yield _search(trace, tree, width)
    roles = ("filled",) if trace.calls or trace.searches else ("filled", "variables", "appended")
    tables = [number for number, table in enumerate(trace.tables) if table.role in roles]
    for number in tables[:_TABLES]:
        yield _table(trace, number, width)
    if others := ", ".join(words.table_name(trace.tables[number]) for number in tables[_TABLES:]):
        yield [dim(_fit(tr("--html also shows {others}", others=others), width))]


def _fit(line: str, width: int) -> str:
    return clipped(visible(line), max(width, 8))


def _heading(title: str, detail: str, width: int) -> str:
    title = _fit(title, width)
    rest = _fit(detail, width - text.cells(title)) if text.cells(title) + 8 < width else ""
    return f"{text.bold(title)}  {dim(rest)}" if rest else text.bold(title)


def _more(count: int, things: Callable[[int], str]) -> list[str]:
    return [dim(tr("⋮ {count}; --html shows them", count=things(count)))] if count > 0 else []


def _round_title(tree: Tree, number: int) -> str:
    label = tree.rounds[number].label
    title = tr("round {number}", number=number + 1)
    return f"{title}: {label}" if label else title


def _paths(trace: Trace) -> dict[int, str]:
    """Returns, for each call, the list that backtracking keeps outside its arguments."""
    frontiers = {tree.collection for tree in trace.searches}
    kinds = {at: one.kind for at, one in enumerate(trace.collections) if at not in frontiers}
    number = next((at for at, kind in kinds.items() if kind == "stack"), None)
    if number is None or not trace.calls:
        return {}
    paths, held = {}, "[]"
    for event in (step.event for step in trace.steps):
        if event.collection == number:
            held = f"[{'…, ' if event.size > len(event.items) else ''}{', '.join(event.items)}]"
        elif event.kind == "call" and event.call is not None:
            paths[event.call] = held
    if all(held in trace.calls.nodes[call].label for call, held in paths.items()):
        return {}
    return {call: f"  {trace.collections[number].name} = {held}" for call, held in paths.items()}


def _calls(tree: Tree, paths: dict[int, str], width: int) -> Iterator[str]:
    """In a large tree, the calls under a repeat are folded, and then the deepest levels."""
    yield _heading(words.signatures(tree), words.constants(tree), width)
    nodes = tree.nodes
    children: dict[int | None, list[int]] = {}
    for number, node in enumerate(nodes):
        children.setdefault(node.parent, []).append(number)
    below = [0] * len(nodes)
    for number, node in reversed(list(enumerate(nodes))):
        if node.parent is not None:
            below[node.parent] += below[number] + 1
    opened = _opened(nodes, children)
    roots = children[None][:_TREE_LINES]
    pending = [(root, "", "") for root in reversed(roots)]
    while pending:
        number, branch, indent = pending.pop()
        node = nodes[number]
        if node.parent is None and len(roots) > 1 and tree.rounds[node.round].label:
            yield click.style(_fit(_round_title(tree, node.round), width), fg="cyan")
        folded = 0 if number in opened else below[number]
        if len(branch) > 3 * _DEEPEST_INDENT:
            branch = "…" + branch[-3 * _DEEPEST_INDENT :]
        line = dim(branch) + _call_line(node, folded, width - len(branch))
        room = width - text.styled_cells(line)
        yield line + (dim(_fit(paths[number], room)) if number in paths and room >= 12 else "")
        for at, child in enumerate(reversed(children[number] if number in opened else [])):
            pending.append(
                (child, indent + ("├─ " if at else "└─ "), indent + ("│  " if at else "   "))
            )
    yield from _more(len(children[None]) - len(roots), lambda n: counted(n, "more outermost call"))


def _opened(nodes: tuple[Node, ...], children: dict[int | None, list[int]]) -> set[int]:
    """Chooses the calls whose own calls are shown, level by level, while there is room."""
    opened, waiting = set(), children[None][:_TREE_LINES]
    for number in waiting:  # it grows
        inside = children.get(number, [])
        is_dull = nodes[number].repeats is not None and len(nodes) > _TREE_LINES
        if inside and not is_dull and len(waiting) + len(inside) <= _TREE_LINES:
            opened.add(number)
            waiting += inside
    return opened


def _call_line(node: Node, folded: int, width: int) -> str:
    mark = words.mark(node)
    colour = "green" if node.outcome in ("hit", "skipped") else "yellow"
    after = f"  {click.style(worded(mark), fg=colour)}" if mark else ""
    after += dim(f"  +{counted(folded, 'call')}") if folded else ""
    width -= text.styled_cells(after)
    result = f" {tr('raises') if node.outcome == 'raised' else '→'} {node.result}"
    result = {"": " …", "None": ""}.get(node.result, result)  # the recording may end within a call
    result = _fit(result, max(width // 3, width - text.cells(words.call(node))))
    return _fit(words.call(node), width - text.cells(result)) + result + after


def _search(trace: Trace, tree: Tree, width: int) -> Iterator[str]:
    frontier = trace.collections[tree.collection or 0]
    order = {
        "stack": tr("top on the right"),
        "queue": tr("front on the left"),
        "heap": tr("least first"),
    }
    yield _heading(frontier.name, order.get(frontier.kind, ""), width)
    rounds = tree.rounds[:_ROUNDS]
    ends = [*(one.step for one in tree.rounds[1:]), len(trace.steps)]
    turns = [
        _turns(trace, tree.collection, trace.steps[one.step : end])
        for one, end in zip(rounds, ends, strict=False)
    ]
    most = (
        max(3, _SEARCH_LINES // max(2, len(rounds)))
        if sum(map(len, turns)) > _SEARCH_LINES
        else None
    )
    rows = [(tr("take"), tr("{frontier} after it", frontier=frontier.name), tr("meanwhile"))]
    rows += [row for one in turns for row in one[:most]]
    widths = [max(text.cells(row[column]) for row in rows) for column in range(3)]
    has_changes = any(row[2] for row in rows[1:])
    taken_width = min(widths[0], width // 4)
    room = width - taken_width - 4
    held_width = min(widths[1], max(room // 2, room - widths[2]) if has_changes else room)

    def lines(row: tuple[str, str, str]) -> Iterator[str]:
        taken, held, changes = row
        held = _fit_items(held, held_width, keep_end=frontier.kind == "stack")
        first, *more = _packed(changes if has_changes else "", room - held_width)
        taken = text.padded(_fit(taken, taken_width), taken_width)
        start = f"{taken}  {text.padded(held, held_width)}  "
        yield (start + _fit(first, room - held_width)).rstrip()
        if more:
            yield " " * text.cells(start) + _fit(more[0], room - held_width)

    yield from map(dim, lines(rows[0]))
    for number, one in enumerate(turns):
        if len(turns) > 1:
            yield click.style(_fit(_round_title(tree, number), width), fg="cyan")
        yield from (line for row in one[:most] for line in lines(row))
        yield from _more(len(one) - len(one[:most]), lambda n: counted(n, "more turn"))
    yield from _more(len(tree.rounds) - len(rounds), lambda n: counted(n, "more round"))


def _fit_items(held: str, width: int, *, keep_end: bool) -> str:
    """Leaves out whole items, from the end that is taken from last."""
    items = held.split("  ")
    while len(items) > 1 and text.cells(held) > width:
        items.pop(0 if keep_end else -1)
        held = f"… {'  '.join(items)}" if keep_end else f"{'  '.join(items)} …"
    return _fit(held, width)


def _packed(changes: str, width: int) -> list[str]:
    return [changes] if text.cells(changes) <= width else changes.split("; ", 1)


def _turns(trace: Trace, frontier: int | None, steps: Iterable[Step]) -> list[tuple[str, str, str]]:
    """Returns each item taken, the frontier before the next is taken, and other changes."""
    turns: list[tuple[str, str, dict[str, list[str]]]] = []
    for step in steps:
        event = step.event
        if event.collection == frontier:
            held = "  ".join(event.items) or tr("empty")
            if event.size > len(event.items):
                is_stack = trace.collections[frontier or 0].kind == "stack"
                held = f"… {held}" if is_stack else f"{held} …"
            if event.kind in ("start", "take", "level"):
                turns.append((event.moved[0] if event.kind == "take" else "", held, {}))
            turns[-1] = turns[-1][0], held, turns[-1][2]
        elif turns:
            for start, item in _changes(trace, step):
                turns[-1][2].setdefault(start, []).append(item)
    return [
        (taken, held, "; ".join(start + " ".join(items) for start, items in changes.items()))
        for taken, held, changes in turns
    ]


def _changes(trace: Trace, step: Step) -> list[tuple[str, str]]:
    event, write = step.event, step.write
    if write and event.kind == "append":
        return [(f"{trace.tables[write.table].name} + ", write.value)]
    if write:
        return [("", f"{write.target}={write.value}")]
    if event.collection is None:
        return []
    name = trace.collections[event.collection].name
    start = {
        "found": tr("already in {name}:", name=name) + " ",
        "take": f"{name} - ",
        "remove": f"{name} - ",
    }
    return [(start.get(event.kind, f"{name} + "), item) for item in event.moved]


def _table(trace: Trace, number: int, width: int) -> Iterator[str]:
    """Shows it as it ends, with the cells that were never written dim, and then some writes."""
    table = trace.tables[number]
    yield _heading(
        words.table_name(table), f"{words.size(table)}, {counted(table.writes, 'write')}", width
    )
    values = {(row, column): dim(_fit(value, 20)) for row, column, value in table.initial}
    writes = [step.write for step in trace.steps if step.write and step.write.table == number]
    for write in writes:
        values |= {(row, column): _fit(value or "", 20) for row, column, value in write.cells}
    yield from _grid(table, values, width)
    telling = [write for write in writes if write.sources and (number == 0 or not trace.calls)]
    # Evenly spread, and ending with the last, since the first writes are often the dullest.
    for write in telling[:: -max(1, len(telling) // _WRITES)][:_WRITES][::-1]:
        start = _fit(words.assignment(write), width // 2)
        yield start + dim(_fit(f"  ← {words.sources(write)}", width - text.cells(start)))


def _grid(table: Table, values: dict[tuple[int, int], str], width: int) -> Iterator[str]:
    """A flat table goes on over several lines, and a wide grid is cut."""
    rows = range(min(len(table.rows), _TABLE_ROWS))
    columns = [
        [dim(_fit(label, 20)), *(values.get((row, at), "") for row in rows)]
        for at, label in enumerate(table.columns)
    ]
    labels = ["", *(dim(_fit(table.rows[row], 20)) if table.rows[row] else "" for row in rows)]
    margin = max(map(text.styled_cells, labels))
    blocks, used = [[labels]], margin
    for column in columns:
        needed = max(map(text.styled_cells, column)) + 2
        if used + needed > width:
            blocks.append([labels])
            used = margin
        blocks[-1].append(column)
        used += needed
    shown = blocks[: 4 if len(rows) == 1 else 1]
    for block in shown:
        yield from text.aligned(zip(*block, strict=True), right=range(len(block)))
    yield from _more(
        sum(len(block) - 1 for block in blocks[len(shown) :]), lambda n: counted(n, "more column")
    )
    yield from _more(len(table.rows) - len(rows), lambda n: counted(n, "more row"))
