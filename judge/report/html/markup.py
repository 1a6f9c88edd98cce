"""The Jinja set-up and the syntax highlighter, which the reports and the web judge share."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_for_filename
from pygments.util import ClassNotFound

from judge.model.limits import format_bytes, format_seconds
from judge.model.verdict import Verdict
from judge.model.wording import message, worded
from judge.report.terminal.text import visible_data

VERDICT_NAMES = {
    Verdict.AC: message("Accepted"),
    Verdict.WA: message("Wrong answer"),
    Verdict.TLE: message("Time limit exceeded"),
    Verdict.MLE: message("Memory limit exceeded"),
    Verdict.OLE: message("Output limit exceeded"),
    Verdict.RE: message("Runtime error"),
    Verdict.CE: message("Compile error"),
    Verdict.JE: message("Judge error"),
}


def html_environment(*packages: str, **options: Any) -> Environment:
    """Loads the packages' templates, which escape every value that is not our own markup."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in packages]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    environment.filters.update(seconds=format_seconds, size=format_bytes, data=visible_data)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": worded}
    return environment


def highlighted_lines(code: str, file_name: str) -> list[Markup]:
    """Each line closes its own tags. A file name of no known language gives plain text."""
    try:
        lexer = get_lexer_for_filename(file_name, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    html = highlight(code, lexer, HtmlFormatter(nowrap=True))
    return list(map(Markup, html.split("\n")[:-1]))
