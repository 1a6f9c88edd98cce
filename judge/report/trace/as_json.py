"""Writes the JSON of `trace`."""

from judge.analysis.trace.trace import Trace
from judge.features.trace.trace import TracedSolution, Tracing
from judge.model.wording import in_english
from judge.report.as_json import Json, problem_json, result_json
from judge.report.trace.words import notes, summary


@in_english()
def tracing_json(tracing: Tracing) -> Json:
    """The first solution's keys also stand at the top."""
    solutions = [_solution_json(traced) for traced in tracing.solutions]
    return {
        "problem": problem_json(tracing.problem),
        "case": tracing.input.case.name,
        **solutions[0],
        "solutions": solutions,
    }


def _solution_json(traced: TracedSolution) -> Json:
    result, trace = traced.result, traced.trace
    return {
        "name": traced.solution.name,
        "verdict": result.verdict if result else None,
        "result": result_json(result) if result else None,
        "summary": summary(trace) if trace else None,
        "notes": list(notes(traced)),
        "complete": bool(trace and trace.complete),
        "events": trace.events if trace else 0,
        "recorded_events": trace.recorded_events if trace else 0,
        "functions": _functions(trace) if trace else [],
        "tables": _tables(trace) if trace else [],
        "collections": _collections(trace) if trace else [],
    }


def _functions(trace: Trace) -> list[Json]:
    return [
        {
            "name": function.definition.name,
            "line": function.definition.line,
            "calls": function.counts.calls,
            "distinct_calls": function.counts.distinct_calls,
            "max_depth": function.counts.max_depth,
            "cache_hits": function.counts.cache_hits,
            "memoizing": function.memoizing,
        }
        for function in sorted(trace.functions, key=lambda function: -function.counts.calls)
    ]


def _tables(trace: Trace) -> list[Json]:
    shown = [(one.name, one.shape, one.writes) for one in trace.tables if one.role != "read"]
    later = [(one.name, one.shape, one.writes) for one in trace.unrecorded_tables]
    return [{"name": name, "shape": shape, "writes": count} for name, shape, count in shown + later]


def _collections(trace: Trace) -> list[Json]:
    rounds = {tree.collection: len(tree.rounds) for tree in trace.searches}
    return [
        {
            "name": one.name,
            "kind": one.kind,
            "added": one.added,
            "taken": one.taken,
            "largest": one.largest,
            "rounds": rounds.get(number),
        }
        for number, one in enumerate(trace.collections)
    ]
