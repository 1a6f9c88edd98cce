"""New problems: from a template, from files of cases, and from what browser extensions send."""
