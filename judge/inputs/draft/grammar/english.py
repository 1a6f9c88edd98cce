"""Reads the phrases of LeetCode's Constraints."""

import re

from judge.inputs.draft.facts import Reading, Relation
from judge.inputs.draft.formulas import EXPRESSION, FORMULA
from judge.inputs.draft.names import NAME, TERM, Names
from judge.inputs.draft.sentence import VALUE, Phrase, Sentence, read_line

_E = f"({EXPRESSION})"
_TERMS = rf"({TERM}(?:(?:\s*,\s*(?:and )?| and ){TERM})*)"
_ITEMS = (
    r"(?:values?|integers?|elements?|strings?|numbers?|words?|pairs?|characters?|points?|letters?"
    r"|rows?|entries|names?|positions?|coordinates)"
)
_ALL = r"(?i:(?:all|each|every|both)\s+(?:of\s+)?)?(?i:the\s+)?(?:given\s+|input\s+)?"
_UNIQUE = r"(?:pairwise |all )?(?:unique|distinct|different)(?: from each other)?"
ORDER = r"(strictly )?(ascending|increasing|non-?decreasing|descending|decreasing|non-?increasing)"
_REST = r"""((?:'[^']{1,40}'|"[^"]{1,40}"|[^.])+)"""
_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_PLACES = rf"at most (\d|{'|'.join(_COUNTS)}) (?:digits? after the decimal point|decimal places?)"
_NODES = r"(?:binary (?:search )?)?(?:trees?|BST|(?:linked[- ])?lists?)"


def _nodes(sentence: Sentence, words: str | None = "", path: str = "") -> None:
    names, words = sentence.names, words or ""
    named = [name for name in names.nodes if re.search(rf"\b{name}\b", words)]
    kind = "TreeNode" if "tree" in words else "ListNode" if "list" in words else ""
    of_kind = [name for name, node in names.nodes.items() if node.startswith(kind)]
    sentence.take([name + path for name in named or of_kind if names.kind(name) is list])


def _no_loops(sentence: Sentence) -> None:
    sentence.take(sentence.names.edge_lists())
    for edges in sentence.subjects:
        sentence.formula(f"{edges}[i][0] != {edges}[i][1]")


def _pairs(sentence: Sentence, first: str) -> None:
    rows = [column.rpartition("[")[0] for column in sentence.names.resolve(first)]
    sentence.take(list(filter(None, rows)))


def _only_list(sentence: Sentence) -> None:
    names = sentence.names
    tables = [name for name in names.having(list) if names.kind(f"{name}[]") is list]
    [name] = tables or names.having(list)
    sentence.take([name])


def _between(sentence: Sentence, low: str, high: str) -> None:
    sentence.take(list(map(sentence.names.innermost, sentence.subjects)))
    sentence.between(low, high)


def _sorted(sentence: Sentence, strictly: str | None, order: str | None) -> None:
    falls = order in ("descending", "decreasing", "non-increasing", "nonincreasing")
    sentence.has("descending" if falls else "ascending")
    if strictly:
        sentence.has("distinct")


def _neighbours(sentence: Sentence, name: str, sign: str) -> None:
    sentence.about(name)
    _sorted(sentence, None if "=" in sign else sign, "descending" if ">" in sign else None)


def _letter_range(sentence: Sentence, first: str, term: str, last: str) -> None:
    sentence.about(term)
    sentence.made_of(f"{first}-{last}")


def _unequal_items(sentence: Sentence, name: str) -> None:
    sentence.about(name)
    sentence.has("distinct")


def _equal_lengths(sentence: Sentence, name: str) -> None:
    sentence.about(f"{name}[i]", ".length")
    sentence.facts += [Relation(one, "==", f"width of {name}") for one in sentence.subjects]


def _unequal_rows(sentence: Sentence) -> None:
    _only_list(sentence)
    sentence.has("distinct")


def _search_tree(sentence: Sentence) -> None:
    _nodes(sentence, "tree")
    sentence.has("ascending", "distinct")


def _is_letter(sentence: Sentence, phrase: str) -> None:
    if any(sentence.names.kind(one) is not str for one in sentence.subjects):
        raise ValueError(phrase)
    sentence.made_of(phrase)
    if re.match(r"(?:either|an?) ", phrase):
        sentence.facts += [
            Relation(f"{one}.length", "==", 1)
            for one in sentence.subjects
            if sentence.names.kind(one.removesuffix("[]")) is not str
            or one in sentence.names.parameters
        ]


def _places(sentence: Sentence, count: str, terms: str | None = None) -> None:
    if terms:
        sentence.about(terms)
    sentence.places(int(count) if count.isdecimal() else _COUNTS.index(count))


def _first_subject(sentence: Sentence, terms: str) -> None:
    """Accepts only a first subject: a later name may be a plain word ("no repeated edges")."""
    if sentence.subjects and not sentence.facts:
        raise ValueError(terms)
    sentence.about(terms)


_FOR_ALL = r"(?:,? (?:for|where) (?:all |each |every |any )?(?:valid )?[ij0-9][^.]*(?:\.\w[^.]*)*)?"
_PHRASES: list[Phrase] = [
    (r"[\s,.;]+|\((?:0-indexed|inclusive|i\.e\.[^()]*)\)", Sentence.nothing),
    (
        r"(?i:it(?: is|'s) guaranteed|you (?:may|can) assume|the (?:given )?(?:inputs?|test ?cases)"
        r" (?:is|are) generated (?:such|so))(?: that)?",
        Sentence.nothing,
    ),
    (
        r"(?i:there (?:may|can|could|might) be (?:multiple|duplicate|repeated)[^.,]*\.?$)",
        Sentence.nothing,
    ),
    (rf"({NAME})\[i\] ([<>]=?) \1\[i ?\+ ?1\]{_FOR_ALL}", _neighbours),
    (rf"({NAME})\[i ?- ?1\] ([<>]=?) \1\[i\]{_FOR_ALL}", _neighbours),
    (rf"({NAME})\[i\] != \1\[j\]{_FOR_ALL}", _unequal_items),
    (rf"({NAME})\[i\]\.length == \1\[j\]\.length{_FOR_ALL}", _equal_lengths),
    (rf"'(\w)' <= ({TERM}) <= '(\w)'", _letter_range),
    (rf"{TERM} ==? \[{NAME}(?:, ?{NAME})+\]", Sentence.nothing),  # names the columns
    (rf"({FORMULA})", Sentence.formula),
    (rf"(?i:there) (?:is|are|will be) {_PLACES} in {_TERMS}", _places),
    (rf"(?:has|have) {_PLACES}", _places),
    # Subjects
    (
        r"(?i:the) (?:total )?number of (?:the )?nodes (?:in|of) ([\w ]*?)(?= is | will | are )",
        lambda s, words: _nodes(s, words, ".length"),
    ),
    (r"(?i:(?:the )?number) of nodes(?= is | will )", lambda s: _nodes(s, "", ".length")),
    (rf"(?i:the) (?:length|size) of (?:the )?{_TERMS}", lambda s, t: s.about(t, ".length")),
    (rf"(?i:the) number of {_ITEMS} in {_TERMS}", lambda s, t: s.about(t, ".length")),
    (
        rf"{_ALL}(?:node |nodes' )?{_ITEMS}(?: of the nodes)? (?:of|in) (?:the|each) ({_NODES})",
        _nodes,
    ),
    (rf"(?i:the) values? of (?:each|every|all) nodes?(?: in the ({_NODES}))?", _nodes),
    (rf"{_ALL}(?:(?i:node)s?|{_NODES})(?:'s? | )?(?:values?|(?=has ))", _nodes),
    (
        rf"{_ALL}(?i:{_ITEMS}) (?:of|in) (?:the )?(?:array |string )?{_TERMS}(?: array)?",
        Sentence.about,
    ),
    (rf"{_ALL}{NAME} [\[(]({NAME})(?:, ?{NAME})+[\])]", _pairs),
    (rf"{_ALL}[\[(]({NAME}), ?{NAME}[\])](?: pairs)?", _pairs),
    (
        rf"{_ALL}(?:(?:array|string|value|integer|pair)s? )?{_TERMS}(?: (?:array|{_ITEMS})\b)?",
        _first_subject,
    ),
    (rf"{_ALL}({_NODES})(?= is | are )", _nodes),
    (rf"{_ALL}{_ITEMS}(?= are {_UNIQUE})", _only_list),
    # Graphs
    (r"(?:represents?|forms?|is) an? (?:valid )?(?:undirected )?tree", lambda s: s.has("tree")),
    (rf"{_ALL}graph is (?:a )?connected(?: graph)?", lambda s: s.edges_have("connected")),
    (
        rf"{_ALL}graph is (?:an? )?(?:directed (?:and )?)?(?:acyclic|DAG)(?: graph)?",
        lambda s: s.edges_have("acyclic"),
    ),
    (
        r"(?i:(?:there (?:are|is|will be) |(?:the graph )?(?:has|contains) )?(?:no|or))"
        r" self[- ](?:loop|edge)s?(?: in the graph)?",
        _no_loops,
    ),
    (
        r"(?i:(?:there (?:are|is|will be) |(?:the graph )?(?:has|contains) )?(?:no|or))"
        r" (?:repeated|duplicated?|multiple|parallel) (?:edges|roads|connections|flights)"
        r"(?: in the graph| between (?:any )?two \w+)?"
        r"|(?i:there (?:is|will be)) at most one \w+ (?:between|connecting) "
        r"(?:any |each |every )?(?:two|pair of) \w+",
        lambda s: s.edges_have("distinct"),
    ),
    (
        rf"(?i:there are no) (?:repeated|duplicated?)(?: {_ITEMS}|s)?(?: in)? ({TERM})",
        _unequal_items,
    ),
    (r"No two \w+ are at the same (?:coordinate )?(?:point|position)", _unequal_rows),
    # What is said of a subject
    (
        r"(?:is |are )?(?:guaranteed to be |will be )?an? (?:valid )?(?:binary search tree|BST)",
        _search_tree,
    ),
    (rf"(?:in |within )?the (?:inclusive )?range (?:of )?\[{_E}, ?{_E}\]", _between),
    (rf"(?:between|from) {_E} (?:and|to) {_E}(?:,? inclusive)?", _between),
    (rf"(?:at most|(?:will|does) not exceed|no more than) {_E}", lambda s, e: s.compare("<=", e)),
    (rf"at least {_E}(?=\.?$)", lambda s, e: s.compare(">=", e)),
    (r"(?:an )?even(?: integer| number)?", lambda s: s.multiple_of("2")),
    (r"(?:a multiple of|divisible by) (\d+)", Sentence.multiple_of),
    (
        rf"(?:(?:consists? of|contains?|has|have) (?:a list of |a |only )?)?{_UNIQUE}(?: {_ITEMS})?"
        rf"|(?:(?:contains?|has|have) no|do(?:es)? not (?:contain|have)(?: any)?)"
        rf" duplicates?(?: {_ITEMS})?",
        lambda s: s.has("distinct"),
    ),
    (
        rf"(?:sorted )?(?:in )?(?:an? )?{ORDER}(?: order| array)?(?! (?:order )?(?:by|of))\b",
        _sorted,
    ),
    (r"sorted(?=\.?$)", lambda s: s.has("ascending")),
    (
        rf"a permutation(?: of (?:all )?(?:the )?(?:integers |numbers )?"
        rf"(?:from |in the range )?\[?{_E}(?:, ?| to ){_E}\]?)?(?=\.?$)",
        Sentence.permutation,
    ),
    (
        rf"(?:equal to )?(?:either |one of )?({VALUE}"
        rf"(?:(?:\s*,\s*|\s+)(?:or,? )?{VALUE})+)(?=\.?$)",
        Sentence.one_of,
    ),
    (
        rf"(?:consist(?:s|ing)?(?: only)? (?:of|in)|contains?|ha(?:s|ve)(?= only)"
        rf"|(?:composed|made up) of) {_REST}",
        Sentence.made_of,
    ),
    (r"(?:is|are|will|be|guaranteed to|and|only|both|all|an integer|integers)\b", Sentence.nothing),
    (
        rf"{_E}(?=\.?$)",
        lambda s, e: s.compare("==", e) if s.names.knows(e) or e.isdecimal() else _is_letter(s, e),
    ),
    (_REST, _is_letter),
]


def read_english(line: str, text: str, names: Names) -> Reading:
    return read_line(line, text, names, _PHRASES)
