"""The parts of one input, under the names that its validator gives them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from judge.inputs.choices.edit.layout import token_value
from judge.inputs.choices.record import Record, Site
from judge.inputs.choices.scale.names import names_of
from judge.inputs.named import Part


def recorded_parts(record: Record, source: str) -> list[Part]:
    sites = record.sites
    values: list[list[object]] = [[] for _ in sites]
    lines: list[list[int]] = [[] for _ in sites]
    line = end = 0
    for at, token in enumerate(record.tokens):
        line, end = line + record.data.count(b"\n", end, token.start), token.start
        values[token.site].append(token_value(record, at))
        lines[token.site].append(line)
    names, counted = _stated_names(sites, source), {one for site in sites for one in site.counts}
    parts = []
    for index, (site, name, own) in enumerate(zip(sites, names, values, strict=True)):
        if not name:
            continue
        if site.role != "item" and index not in counted and not site.is_open_loop and len(own) == 1:
            bounds = (site.least, site.greatest) if site.kind == "integer" else ()
            parts.append(Part(name, "single", own, bounds=bounds))
            continue
        # Columns are read on the same lines, once on each.
        is_column = len(set(lines[index])) == len(own)
        table = str(lines.index(lines[index])) if is_column else ""
        is_nested = sum(index in other.counts for other in sites) > 1
        parts.append(Part(name, "bag" if is_nested else "list", own, table))
    return parts


@lru_cache(maxsize=8)
def _stated_names(sites: Sequence[Site], source: str) -> list[str]:
    """Returns "" for a name that we made up, which would mean nothing to a reader."""
    lines = source.split("\n")

    def is_stated(name: str, site: Site) -> bool:
        read = " ".join([site.name, *lines[max(site.line - 1, 0) : site.line]])
        return bool(re.search(rf"\b{name}(\b|_)", read))

    names = zip(names_of(sites, source), sites, strict=True)
    return [name if is_stated(name, site) else "" for name, site in names]
