"""A package's statement as Markdown, good enough to read in a terminal."""

import re
from pathlib import Path

from judge.model.data import read_data
from judge.model.problem import Translation
from judge.storage.icpc.contents import listing
from judge.storage.icpc.metadata import Metadata
from judge.storage.problems.spec import MAX_STATEMENT_BYTES

_BRACED = r"\{([^{}]*)\}"
_FROM_LATEX = (
    (r"(?m)(?<!\\)%.*\n?", ""),
    (r"\\problemname\{.*", ""),
    (rf"\\(?:sub)*section\*?{_BRACED}", r"\n## \1\n"),
    (r"\\begin\{(Input|Output|Interaction)\}", r"\n## \1\n"),
    (r"\\(?:begin|end)\{(?:Input|Output|Interaction|itemize|enumerate|center)\}", ""),
    (r"(?m)^[ \t]*\\item\b\s*", "- "),
    (rf"\\(?:emph|textit){_BRACED}", r"*\1*"),
    (rf"\\textbf{_BRACED}", r"**\1**"),
    (r"``|''", '"'),
    (rf"\\texttt{_BRACED}", r"`\1`"),
    (r"\\(?:nextsample|remainingsamples|noindent)\b", ""),
    (r"\\leq?\b", "≤"),
    (r"\\geq?\b", "≥"),
    (r"\\[lc]?dots\b", "…"),
    (r"\\,|~", " "),
    (r"(?m)^[ \t]+", ""),  # or Markdown would take it for code
)


def read_statement(package: Path, metadata: Metadata, slug: str) -> tuple[str, str]:
    """The title, and the statement under it."""
    path = min(_files(package), key=_preference_order, default=None)
    title = metadata.title or (path and _title_in(path, metadata)) or slug
    return title, _as_markdown(package, path, metadata, title)


def read_translations(package: Path, metadata: Metadata, title: str) -> dict[str, Translation]:
    """Reads the statement in each language but the one that `read_statement` chooses."""
    by_language: dict[str, list[Path]] = {}
    for path in sorted(_files(package), key=_preference_order):
        by_language.setdefault(path.stem.partition(".")[2] or "en", []).append(path)
    found = {}
    for language, paths in list(by_language.items())[1:]:
        named = next(filter(None, (_title_in(path, metadata) for path in paths)), title)
        if paths[0].suffix != ".pdf":
            found[language] = Translation(named, _as_markdown(package, paths[0], metadata, named))
    return found


def _files(package: Path) -> list[Path]:
    return [
        path
        for folder in ("statement", "problem_statement")
        for path in listing(package / folder)
        if re.fullmatch(r"problem(\.[\w-]+)?\.(md|tex|pdf)", path.name) and path.is_file()
    ]


def _title_in(path: Path, metadata: Metadata) -> str:
    text = _text(path, metadata) if path.suffix != ".pdf" else ""
    named = re.search(r"%% *plainproblemname:(.*)", text) or re.search(r"problemname\{(.*)\}", text)
    return named[1].strip() if named else ""


def _as_markdown(package: Path, path: Path | None, metadata: Metadata, title: str) -> str:
    text = _text(path, metadata) if path and path.suffix != ".pdf" else ""
    if path and path.suffix == ".pdf":
        text = f"The statement is in `{path}`."
    elif path and path.suffix == ".tex":
        text = re.sub(rf"\\constant{_BRACED}", lambda c: metadata.constants.get(c[1], c[0]), text)
        for latex, markdown in _FROM_LATEX:
            text = re.sub(latex, markdown, text)
    parts = [f"# {title}", re.sub(r"\{\{(?:nextsample|remainingsamples)\}\}", "", text).strip()]
    for sample in listing(package / "data/sample"):
        if sample.suffix == ".interaction" and sample.is_file():
            parts += [f"## Interaction {sample.stem}", f"```\n{_text(sample, metadata)}\n```"]
    return "\n\n".join(parts) + "\n"


def _preference_order(path: Path) -> tuple[bool, ...]:
    is_english = path.stem in ("problem", "problem.en")
    return path.suffix == ".pdf", not is_english, path.suffix != ".md"


def _text(path: Path, metadata: Metadata) -> str:
    """Invalid bytes are replaced: a statement in an old encoding must not stop the judging."""
    import webencodings

    data = metadata.with_constants(read_data(path, MAX_STATEMENT_BYTES))
    return "\n".join(webencodings.decode(data, "utf-8")[0].splitlines())
