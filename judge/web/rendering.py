"""Renders the pages. Templates escape everything that is not our own markup."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import translation
from django.utils.translation import gettext as _
from jinja2 import Environment
from markupsafe import Markup

from judge.locale import LANGUAGES
from judge.model.errors import BadInput
from judge.model.verdict import Verdict
from judge.model.wording import Wording, worded, wording_of
from judge.report.html.markup import VERDICT_NAMES, highlighted_lines, html_environment
from judge.report.terminal import text
from judge.web.request import Role, Viewer

PAGE_ROWS = 50
_HIGHLIGHTED_BYTES = 50_000  # some lexers are slow on a long line


def render(request: HttpRequest, template: str, status: int = 200, **values: Any) -> HttpResponse:
    page = (
        _environment()
        .get_template(template)
        .render(
            request=request,
            viewer=getattr(request, "viewer", None) or Viewer(Role.STRANGER),
            for_class=settings.JUDGE_CLASS,
            language=translation.get_language(),
            now=time.time(),
            csrf_token=lambda: get_token(request),
            notices=lambda: get_messages(request),
            with_query=lambda **changes: "?" + urlencode(dict(request.GET.lists()) | changes, True),
            **values,
        )
    )
    return HttpResponse(page.encode(errors="backslashreplace"), status=status)


def error_page(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    template = "refusal.html" if getattr(request, "htmx", None) else "error.html"
    return render(request, template, status, code=status, reason=reason)


def download(content: bytes, name: str, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)


def page_of(request: HttpRequest, rows: Sequence[Any]) -> "Page[Any]":
    return Paginator(rows, PAGE_ROWS).get_page(request.GET.get("page"))


def said(error: Exception, viewer: Viewer) -> str:
    """An error may quote a problem's files, so a student is told only that there was one."""
    if isinstance(error, CancelledError):
        return _("Stopped.")
    if not viewer.sees_all:
        return _("The judge could not do this, and it is not your fault. Tell your teacher.")
    if isinstance(error, BadInput) and not error.path:
        return translated(error.message)
    return translated(wording_of(error))


def translated(message: Wording) -> str:
    return worded(message, _)


def problem_url(location: str, assignment: int | None = None, action: str = "problems") -> str:
    return f"/{action}/{quote(location)}" + (f"?assignment={assignment}" if assignment else "")


def verdict_name(verdict: Verdict) -> str:
    return translated(VERDICT_NAMES[verdict])


def _highlighted(content: bytes, path: str) -> Markup:
    file_name = path if len(content) <= _HIGHLIGHTED_BYTES else ""
    lines = highlighted_lines(content.decode(errors="replace"), file_name)
    return Markup("".join(f'<span class="line">{line}\n</span>' for line in lines))


def _language_name(name: str) -> str:
    names = {"cpp": "C++", "csharp": "C#", "javascript": "JavaScript", "pypy": "PyPy"}
    return names.get(name) or name.capitalize()


def _moment(when: float, seconds: bool = False) -> str:
    return datetime.fromtimestamp(when).isoformat(" ", "seconds" if seconds else "minutes")


@cache
def _environment() -> Environment:
    environment = html_environment("judge.web", extensions=["jinja2.ext.i18n"])
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        translation.gettext, translation.ngettext, newstyle=True
    )
    environment.globals.update(
        languages=LANGUAGES, problem_url=problem_url, time_zone=lambda: time.strftime("%Z")
    )
    environment.filters.update(
        number=lambda value: f"{value:,.2f}".rstrip("0").rstrip("."),
        letter=lambda index: chr(ord("A") + index),
        moment=_moment,
        language_name=_language_name,
        translated=translated,
        verdict_name=verdict_name,
        highlighted=_highlighted,
        visible=text.visible,
        lines=lambda value: "\n".join(text.visible_lines(value)),
    )
    return environment
