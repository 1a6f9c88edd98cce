"""Words the sentences about a trace that the terminal and the page share."""

from collections.abc import Iterator

from judge.analysis.trace.grids import Table, Write
from judge.analysis.trace.recording import COUNTING_S
from judge.analysis.trace.trace import Function, Step, Trace
from judge.analysis.trace.trees import Node, Tree
from judge.features.trace.trace import TracedSolution, Tracing
from judge.model.data import read_data
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message, tr
from judge.report import inputs
from judge.report.terminal.text import counted

_MOST_SOURCES = 6
_INPUT_BYTES = 2_000


def summary(trace: Trace) -> str:
    """Returns one sentence on the recursion, or else on the search, or else on the table."""
    filled = [table for table in trace.tables if table.role != "read"]
    if function := trace.main_function:
        return _of_function(trace, function)
    if trace.searches:
        return _of_search(trace, max(trace.searches, key=lambda tree: len(tree.nodes)))
    if filled:
        table = filled[0]
        if table.role == "variables":
            turns = _at_least(trace, counted(table.writes, "time"))
            line, names = _loop_line(table), ", ".join(table.columns)
            return tr(
                "The loop on line {line} runs {turns}, setting {names}.",
                line=line,
                turns=turns,
                names=names,
            )
        writes = [step.write for step in trace.steps if step.write and step.write.table == 0]
        most = max((sum(read[0] == 0 for read in write.reads) for write in writes), default=0)
        name, cells = table.name, size(table)
        count = _at_least(trace, counted(table.writes, "write"))
        if most:
            return tr(
                "{name} ({cells}) is filled by {count}, and a write reads up to {most} of "
                "its cells.",
                name=name,
                cells=cells,
                count=count,
                most=most,
            )
        return tr("{name} ({cells}) is filled by {count}.", name=name, cells=cells, count=count)
    return tr("No recursion, table, stack or queue was used on this input.")


def _at_least(trace: Trace, amount: str) -> str:
    return amount if trace.complete else tr("at least {amount}", amount=amount)


def _of_function(trace: Trace, function: Function) -> str:
    counts, name = function.counts, function.definition.name
    distinct = tr("too many distinct")
    if counts.distinct_calls is not None:
        distinct = tr("{count:,} distinct", count=counts.distinct_calls)
    repeats = counts.calls - (counts.distinct_calls or 0)
    saved = tr("it stores its results, but no call finds one there on this input")
    if counts.cache_hits:
        saved = tr("a cache already answers {cache_hits:,} of them", cache_hits=counts.cache_hits)
    elif counts.skips:
        saved = tr("a visited mark already stops {skips:,} of them", skips=counts.skips)
    advice = {
        "done": saved,
        "helps": tr(
            "memoizing would help, by saving {calls}", calls=counted(repeats, "repeated call")
        ),
        "no repeats": tr("none repeats, so a memo saves nothing on this input"),
        "has effects": tr("memoizing would not be safe, as it prints or changes shared data"),
        "results differ": tr(
            "memoizing would not be safe, as its arguments do not decide its result"
        ),
        "unknown": tr("whether memoizing would help is unknown"),
    }[function.memoizing]
    times = _at_least(trace, counted(counts.calls, "time"))
    return tr(
        "{name} is called {times}, {distinct}: {advice}.",
        name=name,
        times=times,
        distinct=distinct,
        advice=advice,
    )


def _of_search(trace: Trace, tree: Tree) -> str:
    frontier = trace.collections[tree.collection or 0]
    events = (step.event for step in trace.steps if step.event.collection == tree.collection)
    items = [item for event in events if event.kind != "take" for item in event.moved]
    is_whole = len(items) == frontier.added
    received = _at_least(trace, counted(frontier.added, "item"))
    if len(tree.rounds) > 1:
        received = tr(
            "{items} in {rounds}", items=received, rounds=counted(len(tree.rounds), "round")
        )
    if is_whole:
        received = tr("{items}, {count:,} distinct", items=received, count=len(set(items)))
    name, most = frontier.name, frontier.largest
    if found := sum(step.event.kind == "found" for step in trace.steps) if is_whole else 0:
        return tr(
            "{name} receives {received}, and holds up to {most:,} at once; a set recognises "
            "{repeats}.",
            name=name,
            received=received,
            most=most,
            repeats=counted(found, "repeat"),
        )
    return tr(
        "{name} receives {received}, and holds up to {most:,} at once.",
        name=name,
        received=received,
        most=most,
    )


def notes(traced: TracedSolution) -> Iterator[str]:
    """Says what is missing from the picture."""
    yield from inputs.missing_input(traced.result)
    trace = traced.trace
    if not trace:
        if traced.why_not:
            yield tr("There is no trace: {why_not}.", why_not=traced.why_not)
        return
    if trace.events > trace.recorded_events:
        yield tr(
            "Only the first {recorded_events:,} of {events:,} events were recorded. The "
            "counts include them all. A smaller input shows the whole run.",
            recorded_events=trace.recorded_events,
            events=trace.events,
        )
    if not trace.complete:
        yield tr(
            "The traced run was stopped early (it may use {counting_s:g} s), so the "
            "counts are lower bounds.",
            counting_s=COUNTING_S,
        )
    if trace.failure and (not traced.result or traced.result.verdict is Verdict.AC):
        yield tr(
            "The traced run failed, though the ordinary run did not: {failure}.",
            failure=trace.failure,
        )


def no_verdict(tracing: Tracing) -> str:
    if tracing.problem.is_ad_hoc:
        return ""
    failure = tracing.input.reference_failure
    if failure:
        return tr("no verdict, as the reference gets {verdict}", verdict=failure.verdict)
    return tr("no verdict, as this input has no known answer")


def input_name(tracing: Tracing) -> str:
    return inputs.input_name(tracing.input.case)


def table_name(table: Table) -> str:
    is_loop = table.role == "variables"
    return tr("loop on line {line}", line=_loop_line(table)) if is_loop else table.name


def _loop_line(table: Table) -> str:
    return table.name.rpartition(" ")[2]


def input_lines(tracing: Tracing, most: int) -> list[str]:
    start = read_data(tracing.input.case.input, _INPUT_BYTES)
    lines = start.decode(errors="replace").rstrip("\n").split("\n") if start else []
    return [*lines[:most], "…"] if lines[most:] or len(start) == _INPUT_BYTES else lines


def size(table: Table) -> str:
    if len(table.shape) == 1:
        return counted(table.shape[0], "cell")
    return " × ".join(map(str, table.shape))  # noqa: RUF001


def signatures(tree: Tree) -> str:
    return ", ".join(f"{name}({', '.join(names)})" for name, names in tree.parameters.items())


def constants(tree: Tree) -> str:
    given = ", ".join(f"{name} = {value}" for name, value in tree.constants.items())
    return tr("always {given}", given=given) if given else ""


def call(node: Node) -> str:
    return f"{node.name}({node.label})"


def mark(node: Node) -> Wording:
    if node.outcome in ("hit", "skipped"):
        return message("cache hit") if node.outcome == "hit" else message("already visited")
    return "" if node.repeats is None else message("repeat")


def assignment(write: Write) -> str:
    return f"{write.target} = {write.value}"


def sources(write: Write) -> str:
    named = [f"{name} = {value}" for name, value in write.sources]
    shown, more = ", ".join(named[:_MOST_SOURCES]), len(named[_MOST_SOURCES:])
    return tr("{names} and {count} more", names=shown, count=more) if more else shown


def caption(trace: Trace, step: Step) -> str:
    event = step.event
    if step.write and event.kind == "iteration":
        columns = trace.tables[step.write.table].columns
        values = (f"{columns[column]} = {value}" for _, column, value in step.write.cells)
        return tr("After this turn: {values}", values=", ".join(values))
    if step.write:
        done = assignment(step.write)
        return (
            tr("{done}, from {write}", done=done, write=sources(step.write))
            if step.write.sources
            else done
        )
    if event.collection is not None:
        name, moved = trace.collections[event.collection].name, ", ".join(event.moved[:8])
        moved += ", …" if event.moved[8:] else ""
        return {
            "start": tr("{name} starts with {moved}", name=name, moved=moved)
            if moved
            else tr("{name} starts empty", name=name),
            "level": tr("{name} is now {moved}", name=name, moved=moved)
            if moved
            else tr("{name} is now empty", name=name),
            "add": tr("Add {moved} to {name}", moved=moved, name=name),
            "take": tr("Take {moved} from {name}", moved=moved, name=name),
            "remove": tr("Remove {moved} from {name}", moved=moved, name=name)
            if moved
            else tr("Remove items from {name}", name=name),
            "found": tr("{moved} is already in {name}", moved=moved, name=name),
        }[event.kind]
    assert trace.calls and event.call is not None
    node = trace.calls.nodes[event.call]
    called, result = call(node), node.result
    if event.kind == "call":
        return (
            tr("Call {called}", called=called)
            if node.repeats is None
            else tr("Call {called} again", called=called)
        )
    return {
        "hit": tr("{called} gets {result} from the cache", called=called, result=result),
        "skipped": tr("{called} returns at once: it was visited before", called=called),
        "raised": tr("{called} raises {result}", called=called, result=result),
    }.get(
        node.outcome,
        tr("{called} returns", called=called)
        if result == "None"
        else tr("{called} returns {result}", called=called, result=result),
    )
