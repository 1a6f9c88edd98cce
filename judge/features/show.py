"""`show`: what one problem says."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.wording import Wording, first_line, joined, message, wording_of
from judge.storage.workspace import Workspace


class Examples(Struct, frozen=True):
    cases: tuple[Case, ...]
    fault: Wording = ""  # why there are none, where that is known


def format_text(problem: Problem) -> str:
    """Returns the format of its input in the language in force, or "" if that is not known."""
    from judge.analysis.input_format.words import outline_text

    if problem.interactive:  # its input goes to the interactor, and not to the solution
        return ""
    outline = None
    if problem.input_format:
        from judge.analysis.input_format.described import outline_of_description

        outline = outline_of_description(problem.input_format)
        if outline and problem.validators:
            outline = replace(outline, has_more_checks=True)
    elif problem.validators:
        from judge.analysis.input_format.validator import outline_of_validators

        outline = outline_of_validators(problem.validators)
    return outline_text(outline) if outline else ""


def how_to_add_statement(problem: Problem) -> Wording:
    if problem.statement or not problem.in_archive:
        return ""
    paste = message(
        "To add the statement, paste it into problems/{slug}/statement.md.", slug=problem.slug
    )
    saved = message("Or add a folder that BaekjoonHub saved: `judge archive add FOLDER`.")
    return joined(" ", [paste, saved]) if problem.slug.startswith("boj/") else paste


def problem_to_show(workspace: Workspace, typed: str) -> Problem:
    """Looks for a statement that BaekjoonHub saved in the user's files, since archives have few."""
    from judge.storage.saved.statement import saved_statement

    path = Path(typed)
    if path.is_file() and path.suffix.lower() not in (".zip", ".kpp"):
        from judge.storage.inference import problem_of

        typed, path = problem_of(workspace, path), path.parent
    problem = workspace.load(typed)
    if problem.statement or not problem.slug.startswith("boj/"):
        return problem
    return replace(problem, statement=saved_statement(problem, [path, workspace.start]))


def made_examples(
    workspace: Workspace, problem: Problem, on_progress: OnProgress
) -> Examples | None:
    """Returns None for a problem that needs none, or that cannot have any."""
    if problem.samples:
        return None
    from judge.cases.examples import examples, lacks_examples
    from judge.features.session import open_session
    from judge.features.settings import Settings
    from judge.judging.programs import Judge

    if not lacks_examples(problem):
        return None
    try:
        with open_session(workspace, Settings()) as session:
            return Examples(examples(Judge(problem, session.runner), on_progress))
    except (BadInput, JudgeFailure) as error:  # such as a missing compiler
        return Examples((), first_line(wording_of(error)))
