"""Puts a solution's profile into words."""

from judge.analysis.counts.profile import HotLine, Profile
from judge.features.compare.comparison import Candidate
from judge.model.source import Source
from judge.model.wording import tr
from judge.report.compare.words import input_in_full
from judge.report.terminal.text import clipped, counted

_WORTH_NAMING = 0.05  # of the time
_WIDEST_CODE = 100


def run_text(candidate: Candidate) -> str:
    """Says which input the solution ran on, and how much it did there."""
    profile, input = candidate.profile, candidate.profiled
    assert profile and input
    facts = [_at_least(profile, counted(profile.lines, "line"))]
    busiest = max(profile.functions, key=lambda function: function.calls, default=None)
    if busiest and busiest.calls > 1 and busiest != profile.memoize:
        calls = counted(busiest.calls, "call")
        facts.append(tr("{calls} of {busiest}", calls=calls, busiest=busiest.name))
    if depth := max((one.deepest for one in profile.functions if one.deepest > 1), default=0):
        facts.append(tr("recursion {depth:,} deep", depth=depth))
    text = tr("On {case}: {work}", case=input_in_full(input), work=", ".join(facts))
    return text if profile.complete else tr("{text}, when the run was stopped", text=text)


def hot_lines(candidate: Candidate, most: int) -> list[str]:
    hot = candidate.profile.hot[:most] if candidate.profile else ()
    lines = [*hot[:1], *(one for one in hot[1:] if one.share >= _WORTH_NAMING)]
    source = source_lines(candidate.judgement.solution)
    shares = [(one.share, _hot_line(one, source)) for one in lines]
    elsewhere = sum(one.share for one in candidate.profile.elsewhere) if candidate.profile else 0
    if elsewhere >= _WORTH_NAMING:
        shares.append(
            (elsewhere, tr("{share:.0%} of the time in its other files", share=elsewhere))
        )
    return [text for _, text in sorted(shares, key=lambda one: -one[0])][:most]


def advice(profile: Profile | None) -> str:
    if not (profile and (function := profile.memoize)):
        return ""
    distinct = counted(function.distinct_arguments or 0, "distinct argument")
    calls = _at_least(profile, counted(function.calls, "time"))
    return tr(
        "{function} was called {calls} with only {distinct}: memoize it.",
        function=function.name,
        calls=calls,
        distinct=distinct,
    )


def source_lines(source: Source) -> list[str]:
    """Splits lines as an interpreter does: a form feed does not end a line."""
    text = source.text.replace("\r\n", "\n").replace("\r", "\n")
    return text.expandtabs(4).removesuffix("\n").split("\n")


def _hot_line(hot: HotLine, source: list[str]) -> str:
    code = clipped("".join(source[hot.line - 1 : hot.line]).strip(), _WIDEST_CODE)
    if hot.built_in:
        return tr(
            "{share:.0%} of the time on line {number}, in {built_in}: {code}",
            share=hot.share,
            number=hot.line,
            built_in=hot.built_in,
            code=code,
        )
    return tr(
        "{share:.0%} of the time on line {number}: {code}",
        share=hot.share,
        number=hot.line,
        code=code,
    )


def _at_least(profile: Profile, amount: str) -> str:
    return amount if profile.complete else tr("over {amount}", amount=amount)
