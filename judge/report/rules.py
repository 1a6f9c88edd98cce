"""States a problem's rules, for the terminal, the web and JSON."""

from msgspec.structs import asdict

from judge.model.rules import CodeRules
from judge.model.wording import tr
from judge.report.as_json import Json


def rule_facts(rules: CodeRules) -> dict[str, str]:
    """Returns each rule that the problem has, by its label."""
    by_flags: dict[str, list[str]] = {}
    for language, flags in rules.flags.items():
        by_flags.setdefault(" ".join(flags), []).append(language)
    facts = {
        tr("Languages"): ", ".join(rules.languages),
        tr("Compiler flags"): "; ".join(
            f"{', '.join(languages)}: {flags}" for flags, languages in by_flags.items()
        ),
        tr("Forbidden names"): ", ".join(rules.forbid),
    }
    return {label: fact for label, fact in facts.items() if fact}


def rules_json(rules: CodeRules) -> Json | None:
    return asdict(rules) if rules else None
