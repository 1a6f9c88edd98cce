"""Finds the first rule that a solution breaks, without building or running it."""

from collections.abc import Iterable
from pathlib import PurePath

from msgspec import Struct

from judge.judging.rules.use import Use
from judge.model.messages import Reason
from judge.model.python_text import parse_text
from judge.model.rules import CodeRules
from judge.model.source import Language, Source, standards_of
from judge.model.wording import Wording

_GRAMMARS = {"c": "cpp", "cpp": "cpp", "java": "java", "javascript": "javascript"}


class Breach(Struct, frozen=True):
    reason: Wording
    place: str = ""  # `file:line`, and below it the code of that line

    def __str__(self) -> str:
        return "\n".join(filter(None, [str(self.reason), self.place]))


def breach_of(rules: CodeRules, source: Source, language: Language) -> Breach | None:
    """Raises MissingToolchain if names are forbidden, and we cannot read its language."""
    if not rules.allows(language.name):
        allowed = ", ".join(rules.languages)
        return Breach(Reason.OTHER_LANGUAGE(language=language.name, allowed=allowed))
    if not rules.forbid:
        return None
    # Whatever C and C++ bring along is a header.
    files = {
        name: text
        for name, text in {source.entry: b"", **source.files}.items()
        if name == source.entry
        or name.lower().endswith(language.extensions)
        or standards_of(source.entry)
    }
    for file, uses in _uses(files, language, rules.forbid).items():
        found = [(use.line, name) for use in uses for name in rules.forbid if use.is_of(name)]
        if found:
            line, name = min(found)
            return Breach(Reason.FORBIDDEN_NAME(line=line, name=name), _place(source, file, line))
    return None


def _uses(
    files: dict[str, bytes], language: Language, forbidden: tuple[str, ...]
) -> dict[str, Iterable[Use]]:
    if grammar := _GRAMMARS.get(language.name):
        from judge.judging.rules.parsed import ParsedProgram

        program = ParsedProgram(grammar, files)
        names = {name.rpartition(".")[2] for name in forbidden}
        return {file: program.uses(file, names) for file in files}
    if ".py" in language.extensions:
        trees = {file: tree for file, text in files.items() if (tree := parse_text(text))}
        if len(trees) == len(files):  # or it is broken, or for a newer Python than ours
            from judge.judging.rules.python import PythonProgram

            modules = PythonProgram(trees)
            return {file: modules.uses(file) for file in files}
    from judge.judging.rules.lexed import lexed_uses

    return {file: lexed_uses(text, language) for file, text in files.items()}


def _place(source: Source, file: str, line: int) -> str:
    is_alone = len(source.files) == 1
    path = (source.path or source.name) if is_alone else (source.folder or PurePath()) / file
    code = b"".join(source.files[file].splitlines()[line - 1 : line]).decode(errors="replace")
    return f"{path}:{line}\n    {code.strip()[:200]}"
