"""Reads `rules:`: the allowed languages, the compilers' flags and the forbidden names."""

import re
import unicodedata

from msgspec.structs import replace

from judge.model.rules import CodeRules
from judge.model.spec.value import SpecValue, optional
from judge.model.wording import message
from judge.storage.languages import load_languages

MAX_WORDS = 200  # in each list

_OTHER_NAMES = {"c++": "cpp", "c#": "csharp", "js": "javascript", "python3": "python"}
_NATIVE = ("c", "cpp")
# A problem may come from a stranger, so no flag may name a file or a program to run.
_FLAG = re.compile(
    r"-(?:ansi|pedantic(?:-errors)?|w|pthread|static|O\w*|g(?:gdb)?\d?|std=[\w+:]+|[lU]\w[\w+]*"
    r"|D\w+(?:=[\w.+-]*)?|[Wm][\w+-]+(?:=[\w+-]+)?"
    r"|f(?!plugin|pass-plugin|use-ld|syntax-only|dump|profile|module)[\w+-]+(?:=[\w,+-]+)?"
    r"|Xlint(?::[\w,-]+)?|-release=\d+)",
    re.ASCII,
)
_NAME = re.compile(r"(?!\d)[\w$]+(?:\.(?!\d)[\w$]+)*")


def read_rules(setting: SpecValue) -> CodeRules:
    keys = setting.mapping(["languages", "flags", "forbid"])
    languages = tuple(dict.fromkeys(map(_language, _words(optional(keys, "languages")))))
    forbid = tuple(dict.fromkeys(map(_name, _words(optional(keys, "forbid")))))
    rules = CodeRules(languages, forbid=forbid)
    return replace(rules, flags=_flags(keys["flags"], rules)) if "flags" in keys else rules


def _words(setting: SpecValue, separator: str = r"[\s,]+") -> list[SpecValue]:
    """Takes a list, or one text such as `-Wall -Werror`."""
    words = [
        replace(item, value=word)
        for item in setting.items()
        for word in re.split(separator, item.text())
        if word
    ]
    if len(words) > MAX_WORDS:
        raise setting.error(message("may have at most {most} entries", most=MAX_WORDS))
    return words


def _language(setting: SpecValue) -> str:
    known = [language.name for language in load_languages()]
    return _OTHER_NAMES.get(setting.text().lower()) or setting.choice(known)


def _name(setting: SpecValue) -> str:
    name = unicodedata.normalize("NFKC", setting.text()).replace("::", ".")
    name = name.removeprefix(".").removesuffix("()")
    if not _NAME.fullmatch(name):
        raise setting.error(
            message("'{name:.60}' is not a name, such as sorted or math.sqrt", name=setting.text())
        )
    return name


def _flags(setting: SpecValue, rules: CodeRules) -> dict[str, tuple[str, ...]]:
    """A plain list is for C and C++, each of which takes only its own `-std`."""
    flags = {}
    if isinstance(setting.value, dict):
        compiled = [language.name for language in load_languages() if language.build]
        for name, entry in setting.mapping().items():
            language = _language(replace(entry, value=name))
            if language not in compiled:
                raise entry.error(message("this language has no compiler to take flags"))
            flags[language] = _flag_list(entry)
    elif words := _flag_list(setting):
        for language in filter(rules.allows, _NATIVE):
            flags[language] = tuple(
                word
                for word in words
                if not word.startswith("-std=") or ("++" in word) == (language == "cpp")
            )
        if not flags:
            raise setting.error(
                message(
                    "a plain list is for C and C++. Name the language, as in {example}",
                    example="{java: [-Werror]}",
                )
            )
    return {language: words for language, words in sorted(flags.items()) if words}


def _flag_list(setting: SpecValue) -> tuple[str, ...]:
    words = _words(setting, r",?\s+")
    for word in words:
        if not _FLAG.fullmatch(word.text()):
            raise word.error(
                message(
                    "'{flag:.60}' is not a flag that a problem may set. It may set warnings, the "
                    "standard, optimisation, macros and libraries, each in one word like -DSIZE=9.",
                    flag=word.text(),
                )
            )
    return tuple(word.text() for word in words)
