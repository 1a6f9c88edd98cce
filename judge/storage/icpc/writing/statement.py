"""Writes a statement for each reader: LaTeX for Kattis, HTML for DOMjudge and Markdown for us."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from judge.model.problem import Problem, Translation
from judge.storage.icpc.writing.programs import Files

_HEADING = re.compile(r"\A\s*# +(\S.*)")
_MATHS = re.compile(r"(\${1,3})(?!\s)((?:\\.|[^$\\]){1,5000})(?<!\s)\1(?!\d)")
# A statement is text. These would let it read files or define commands where it is typeset.
_UNSAFE = re.compile(
    r"\^\^|\\(?:input|include|open|read|write|immediate|csname|catcode|special|directlua|lua"
    r"|[egx]?def|let|(?:re)?newcommand|usepackage|verbatim|lstinput|scantokens|makeat"
    r"|begin(?!\{(?:cases|.?matrix|array|aligned)\}))"
)
_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        **{sign: f"{{{sign}}}" for sign in "[]`"},
        **{sign: f"${sign}$" for sign in "<>|"},
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "≠": r"$\ne$",
        "→": r"$\to$",
        "…": r"\ldots{}",
        "\N{MULTIPLICATION SIGN}": r"$\times$",
        "\N{MINUS SIGN}": "$-$",
    }
)
_AROUND = {
    "paragraph": ("", "\n\n"),
    "heading": (r"\section*{", "}\n\n"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
    "list_item": (r"\item ", ""),
    "blockquote": ("\\begin{quote}\n", "\\end{quote}\n\n"),
    "em": (r"\emph{", "}"),
    "strong": (r"\textbf{", "}"),
    "softbreak": ("\n", ""),
    "hardbreak": ("\\newline\n", ""),
}


def by_language(problem: Problem) -> dict[str, Translation]:
    """statement.md does not name its language. It is taken for English, unless it is Korean."""
    translations = dict(sorted(problem.translations.items()))
    if not problem.statement:
        return translations
    hangul, latin = (len(re.findall(one, problem.statement)) for one in ("[가-힣]", "[a-zA-Z]+"))
    language = "ko" if hangul > latin else "en"
    heading = _HEADING.match(problem.statement)
    own = Translation(heading[1] if heading else problem.title, problem.statement)
    return {"und" if language in translations else language: own} | translations


def statement_files(statements: dict[str, Translation]) -> Files:
    """Returns the files of problem_statement/. The first language is the problem's own."""
    reader = _reader()
    files = {}
    for language, one in statements.items():
        title = " ".join(one.title.split())
        body = _HEADING.sub("", one.statement).strip() + "\n"
        files[f"problem.{language}.md"] = body
        files[f"problem.{language}.tex"] = (
            f"\\problemname{{{title.translate(_ESCAPES)}}}\n%% plainproblemname: {title}\n\n"
            + _latex(SyntaxTreeNode(reader.parse(body)))
        )
        files.setdefault(
            "problem.html",
            f'<!doctype html>\n<meta charset="utf-8">\n<title>{html.escape(title)}</title>\n'
            f"<h1>{html.escape(title)}</h1>\n{reader.render(body)}",
        )
    return {name: text.encode() for name, text in files.items()}


def has_images(statement: str) -> bool:
    tree = SyntaxTreeNode(_reader().parse(statement))
    return any(node.type == "image" for node in tree.walk())


def _reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    reader.inline.ruler.before("escape", "maths", _read_maths)
    reader.add_render_rule("maths", lambda _, tokens, at, *rest: html.escape(tokens[at].markup))
    return reader


def _read_maths(state: StateInline, silent: bool) -> bool:
    found = _MATHS.match(state.src, state.pos, state.posMax)
    if not found or _UNSAFE.search(found[0]):
        return False
    if not silent:
        token = state.push("maths", "", 0)
        token.content, token.markup = found[2], found[0]
    state.pos = found.end()
    return True


def _latex(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return node.content.translate(_ESCAPES)
        case "code_inline":
            return f"\\texttt{{{node.content.translate(_ESCAPES)}}}"
        case "maths":
            return f"${node.content}$"
        case "fence" | "code_block":
            text = node.content.replace(r"\end{verbatim}", r"\end {verbatim}")
            return f"\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n\n"
        case "table":
            rows = [row.children for part in node.children for row in part.children]
            lines = "".join(" & ".join(map(_latex, row)) + " \\\\\n\\hline\n" for row in rows)
            columns = "|l" * len(rows[0])
            return f"\\begin{{tabular}}{{{columns}|}}\n\\hline\n{lines}\\end{{tabular}}\n\n"
    before, after = _AROUND.get(node.type, ("", ""))
    return before + "".join(map(_latex, node.children)) + after
