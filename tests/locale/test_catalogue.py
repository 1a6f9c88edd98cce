"""Every text has its Korean, with the same places to fill in."""

import ast
import copy
import re
from functools import cache
from pathlib import Path
from string import Formatter

import click
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import judge
import judge.features.classroom.roster
import judge.features.classroom.student_hints
from judge.cli import main
from judge.cli.language import translate_help
from judge.locale import read_catalogue
from judge.model.messages import Kind

PACKAGE = Path(judge.__file__).parent


@cache
def entries():
    with (PACKAGE / "locale/ko/LC_MESSAGES/django.po").open("rb") as file:
        return [one for one in read_po(file, abort_invalid=True) if one.id]


def korean():
    return {one.id: one.string for one in entries() if one.string and not one.fuzzy}


def name_of(function):
    """Is much quicker than `ast.unparse`, and keeps only the last two names."""
    if isinstance(function, ast.Name):
        return function.id
    return f"{getattr(function.value, 'id', '')}.{function.attr}"


@cache
def calls():
    """Of plain functions and of `text.counted`, each with its name and its place."""
    return [
        (name_of(node.func).removeprefix("text."), node, f"{path}:{node.lineno}")
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute)
    ]


def marked():
    marks = ("message", "tr")
    return [
        (call, place) for name, call, place in calls() if name in marks or name.endswith(".saying")
    ]


def in_code():
    templates = (call.args[0] for call, _ in marked())
    yield from (one.value for one in templates if isinstance(one, ast.Constant))
    yield from (kind.value for family in Kind.__subclasses__() for kind in family)
    counting = (call for name, call, _ in calls() if name == "counted" and call.args[1:])
    yield from counts(call.args[1].value for call in counting)


def counts(nouns):
    return [f"{{number:,}} {noun}{ending}" for noun in nouns for ending in ("", "s")]


def in_reports():
    for path in PACKAGE.glob("report/*/templates/*"):
        template = path.read_text(encoding="utf-8")
        yield from re.findall(r'\btr\("([^"]+)"', template)
        yield from counts(re.findall(r'\bcounted\([^"]*"([^"]+)"', template))


def in_web_pages():
    found = extract_from_dir(
        PACKAGE / "web",
        [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")],
        {"**.html": {"silent": "false"}},
        keywords={"_": None, "gettext_lazy": None},
    )
    return [text for _, _, text, _, _ in found]


def in_help():
    found = []
    context = click.Context(main)
    for command in main, *(main.get_command(context, one) for one in main.list_commands(context)):
        translate_help(copy.deepcopy(command), lambda text: found.append(text) or text)
    return found


@cache
def texts():
    return {*in_code(), *in_reports(), *in_help(), *in_web_pages()}


def places(text):
    braces = {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    return braces, sorted(re.findall(r"%(?:\(\w+\))?s|%%", text))


def test_nothing_is_untranslated():
    assert texts() - korean().keys() == set()


def test_nothing_is_left_over():
    assert {one.id for one in entries() if one.context != "click"} - texts() == set()


def test_a_translation_has_the_places_of_its_english():
    assert [text for text, other in korean().items() if places(text) != places(other)] == []


def test_a_template_is_a_literal_and_is_given_its_arguments():
    def is_right(call):
        if not isinstance(call.args[0], ast.Constant):
            return "noun" in ast.unparse(call)  # `counted`, whose nouns are literals
        names = {name for name, _, _ in places(call.args[0].value)[0]}
        return names == {keyword.arg for keyword in call.keywords}

    assert [place for call, place in marked() if not is_right(call)] == []


def test_the_command_line_reads_the_catalogue_as_babel_does():
    assert read_catalogue("ko") == {one.id: one.string for one in entries()}
