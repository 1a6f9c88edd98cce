"""`new` for a problem that exists, and the web editor: the code that a solution starts from."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from judge.features.show import format_text
from judge.model.errors import BadInput, JudgeFailure, suggestion
from judge.model.problem import Problem
from judge.model.source import Language
from judge.model.wording import tr
from judge.storage.archives.file_names import file_stem
from judge.storage.history.history import open_history
from judge.storage.history.store import Filter
from judge.storage.inference import implied_problem
from judge.storage.languages import load_languages
from judge.storage.problems.starter import starter
from judge.storage.workspace import BUNDLED, Workspace


class Started(Struct, frozen=True):
    problem: Problem
    file: Path
    names_problem: bool  # so that `judge run FILE` finds it


def starter_text(problem: Problem, language: str, format: str) -> str:
    """Says in a comment what the code does not: the input's format, or which function to write."""
    if not format and (code := starter(problem, language)):
        return code
    name = "  ".join(dict.fromkeys([problem.slug, problem.translated().title]))
    function = tr("Write {function}.", function=problem.function) if problem.function else ""
    return starter(problem, language, "\n\n".join(filter(None, [name, function, format])))


def is_others_problem(workspace: Workspace, typed: str) -> bool:
    """Says whether a problem of one's own with this name would hide a bundled or an archive's one.

    Raises BadInput for a name under which the workspace adds to an archive's problems.
    """
    if folder := workspace.problem_folders().get(typed):
        return folder.parents[1] == BUNDLED
    if typed.casefold() in workspace.catalogue.prefixes:
        raise BadInput.saying(
            "{prefix} stands for an archive's problems. Name one of them, or choose another name.",
            prefix=typed,
        )
    return "/" in typed.replace("\\", "/") or bool(workspace.catalogue.locate(typed))


def start_file(workspace: Workspace, typed: str, language_name: str | None) -> Started:
    """Writes the file into the current folder, and never over another."""
    problem = workspace.load(typed)
    languages = load_languages()
    language = _named(languages, language_name or _latest_language(workspace, languages))
    if not problem.rules.allows(language.name):
        if language_name:
            allowed = ", ".join(problem.rules.languages)
            raise BadInput.saying("this problem's rules allow only {allowed}", allowed=allowed)
        language = _named(languages, problem.rules.languages[0])
    file = workspace.start / f"{file_stem(problem.slug)}{language.extensions[0]}"
    code = starter_text(problem, language.name, format_text(problem))
    try:
        with file.open("x", encoding="utf-8", errors="replace") as opened:
            opened.write(code)
    except FileExistsError:
        raise BadInput.saying("is already here, and was left as it is", file) from None
    names_problem = False
    with suppress(BadInput):  # cases beside the file may make its name ambiguous
        found = implied_problem(workspace, file)
        names_problem = bool(found and workspace.address(found) == workspace.address(typed))
    return Started(problem, file, names_problem)


def _named(languages: tuple[Language, ...], typed: str) -> Language:
    """Takes a language's name, or one of its extensions with or without the dot."""
    word = typed.casefold()
    by_name = [one for one in languages if one.name == word and one.extensions]
    by_extension = [one for one in languages if f".{word.lstrip('.')}" in one.extensions]
    if found := by_name + by_extension:
        return found[0]
    advice = suggestion(typed, [one.name for one in languages])
    raise BadInput.saying("there is no language '{typed}'. {advice}", typed=typed, advice=advice)


def _latest_language(workspace: Workspace, languages: tuple[Language, ...]) -> str:
    with suppress(BadInput, JudgeFailure), open_history(workspace.root) as history:
        for latest in history.search(Filter(user=""), 1):
            source = history.source(latest)
            return _named(languages, source.language or Path(source.entry).suffix).name
    return "python"
