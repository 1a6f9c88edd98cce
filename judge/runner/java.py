"""Java wants a file named after its public class, and to be told which class has `main`."""

import re

_NOT_CODE = r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
_LANDMARKS = (
    r"(?P<public>\bpublic\s+(?:\w+\s+)?)?\b(?:class|interface|enum|record)\s+(?P<name>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\()|[{}]"
)


def class_names(source: str) -> tuple[str, str]:
    """The stem that the file must have, and the qualified name of the class to start."""
    code = re.sub(_NOT_CODE, " ", source, flags=re.DOTALL)
    public = starting = None
    current, depth = "Main", 0
    for landmark in re.finditer(_LANDMARKS, code):
        depth += {"{": 1, "}": -1}.get(landmark[0], 0)
        if landmark["name"] and depth == 0:
            current = landmark["name"]
            public = current if landmark["public"] else public
        elif landmark["main"] and depth == 1 and (not starting or current in (public, "Main")):
            starting = current
    starting = starting or public or current
    package = re.match(r"\s*package\s+([\w.]+)\s*;", code)
    return public or starting, f"{package[1]}.{starting}" if package else starting
