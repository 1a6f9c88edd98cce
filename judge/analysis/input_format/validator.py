"""Follows a testlib validator's source from `main`, with names in the place of values."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, count

from msgspec.structs import replace
from tree_sitter import Node

from judge.analysis.input_format import effects
from judge.analysis.input_format.complaints import complaints, other_checks
from judge.analysis.input_format.effects import Effects, called_name, declared_name, jumps_out_of
from judge.analysis.input_format.expressions import Meaning, Variables, place_of, unwrapped
from judge.analysis.input_format.lines import as_lines, repeated, without_last
from judge.analysis.input_format.loops import counter_of, holds_only_last
from judge.analysis.input_format.outline import (
    BREAK,
    CONTINUE,
    LAST_LINE_END,
    LINE_END,
    RETURN,
    UNKNOWN,
    Branch,
    Condition,
    Outline,
    Repeat,
    Step,
    every_step,
    has_values,
)
from judge.analysis.input_format.reads import read_by
from judge.analysis.input_format.terms import Term
from judge.judging.harness.syntax import field_text, parse, parts_of, text_of, walk, words
from judge.model.source import Source

_MOST_BYTES = 50_000
_ARGUMENTS = ("argument_list", "parameter_list")
_MOST_CALLS, _DEEPEST_CALL = 200, 4
# With these, the code that runs is not the code that we see.
_OBSCURE = re.compile(
    r"(?m)^\s*#\s*(if|define\s+\w+(\(|.*\b(inf|for)\b))|\bgoto\b|\bexit\s*\(|\b_ok\b"
)
_REJECTION = re.compile(r"(else )?(\{ )?(inf \. )?(quitf? \(|ensuref? \( (false|0) [,)])")


def outline_of_validators(validators: Sequence[Source]) -> Outline | None:
    """An input must pass all of them, so the first one that we can read is enough."""
    texts = (one.text for one in validators if "registerValidation" in one.text)
    outline = next(filter(None, map(outline_of_validator, texts)), None)
    return replace(outline, has_more_checks=True) if outline and validators[1:] else outline


@lru_cache(64)
def outline_of_validator(source: str) -> Outline | None:
    """Returns None if not even the first value is known."""
    if len(source) > _MOST_BYTES or _OBSCURE.search(source):
        return None
    # The parser fails on blanks after an `#include`, and on a lone CR.
    lines = source.encode(errors="replace").splitlines()
    root = parse("cpp", b"".join(line.rstrip() + b"\n" for line in lines))
    reader = _Reader(root)
    if root.has_error or len(reader.effects.functions.get("main", [])) != 1:
        return None
    try:
        steps = as_lines(reader.program())
    except RecursionError:
        return None
    checks = other_checks(root, reader.checks, steps)
    outline = Outline(steps, bool(checks), complaints(checks))
    return outline if outline.is_whole or has_values(*steps) else None


class _Reader:
    def __init__(self, root: Node) -> None:
        self._root, self.effects, self._known = root, Effects(root), Variables()
        self.checks: dict[int, Condition] = {}  # those that are put into words, by their nodes' ids
        self._names: list[str] = []  # of the values that a bound may still refer to
        self._declared: list[dict[str, dict[str, Meaning]]] = [{}]  # with what each one hides
        self._rounds: list[tuple[Term, Term] | None] = []  # each loop's index and count
        self._calls, self._depth = 0, 0
        self._result: Meaning = None

    def program(self) -> list[Step]:
        for node in parts_of(self._root):
            if node.type == "preproc_def":
                value = parse("cpp", f"int x = {field_text(node, 'value')}\n;".encode())
                given = next((one for one in walk(value) if one.type == "init_declarator"), None)
                meaning = self._known.meaning(given and given.child_by_field_name("value"))
                # A macro with an operator and no brackets means something else in a product.
                if given and given.named_children[-1].type != "binary_expression":
                    self._known.meanings[field_text(node, "name")] = meaning
            elif node.type == "declaration" and self._statement(node):
                return [UNKNOWN]
        [main] = self.effects.functions["main"]
        return without_last(RETURN, self._statement(main.child_by_field_name("body")))

    def _statement(self, node: Node | None) -> list[Step]:
        if not node:
            return []
        match node.type:
            case "compound_statement" | "else_clause":
                with self._block():
                    return [step for one in parts_of(node) for step in self._statement(one)]
            case "expression_statement" | "comma_expression":
                return [step for one in parts_of(node) for step in self._statement(one)]
            case "declaration":
                declarators = node.children_by_field_name("declarator")
                return [step for one in declarators for step in self._declaration(node, one)]
            case "assignment_expression" if field_text(node, "operator") == "=":
                place = place_of(node.child_by_field_name("left"))
                steps, meaning = self._expression(node, node.child_by_field_name("right"), place)
                if "++" not in place and "--" not in place:
                    self._known.meanings[place] = meaning
                return steps
            case "break_statement" | "continue_statement":
                return [BREAK if node.type == "break_statement" else CONTINUE]
            case "return_statement":
                steps, self._result = self._expression(node, next(iter(parts_of(node)), None))
                return [*steps, RETURN]
            case "call_expression" if called_name(node) in ("ensuref", "ensure"):
                return self._check(node)
        if node.type.endswith("_expression"):
            return self._expression(node, node)[0]
        if self.effects.reading_parts(node) or jumps_out_of(node):
            if node.type == "if_statement":
                return self._branch(node)
            return self._loop(node) if node.type in effects.LOOPS else [UNKNOWN]
        self._known.forget(self.effects.changed_by(node))
        return []

    def _declaration(self, declaration: Node, declarator: Node) -> list[Step]:
        name, given = declared_name(declarator), declarator.child_by_field_name("value")
        if given and given.type == "lambda_expression":
            return []
        steps, meaning = self._expression(declarator, given, name)
        kind = field_text(declaration, "type")
        if isinstance(meaning, Term) and re.search(r"double|float|bool|char", kind):
            meaning = None
        if declarator.type.startswith("reference") or text_of(declarator).startswith("&"):
            self._known.forget(set(re.findall(r"\w+", text_of(given))[:1]))
        if "static" in text_of(declaration).split()[:1] and "const" not in text_of(declaration):
            meaning = None
        # `vector<int> a(n)` is parsed as a function with a parameter.
        listed = given or declarator.child_by_field_name("parameters")
        sizes = parts_of(listed) if listed and listed.type in _ARGUMENTS else []
        size = self._known.term(sizes[0]) if sizes and "vector<" in kind else None
        self._declare(name, meaning)
        self._known.meanings[f"{name}.size()"] = size
        return steps

    def _expression(
        self, whole: Node, given: Node | None, place: str = ""
    ) -> tuple[list[Step], Meaning]:
        """Returns what `whole` reads, and the meaning of `given`, which is stored in `place`."""
        reads = self.effects.reading_parts(whole)
        # C++ leaves the order of two reads open, and one in a condition may not happen.
        if len(reads) > 1 or (reads and not _always_runs(reads[0], whole)):
            return [UNKNOWN], None
        steps: list[Step] = []
        for call in reads:
            if effects.input_method(call):
                variable = _name_of(place) if call == given else ""
                steps, result = read_by(call, variable, self._known, self._free_name)
            else:
                steps, result = self._call(call)
            self._known.results[call.id] = result
        meaning = self._known.meaning(given)
        self._known.forget(self.effects.changed_by(whole))
        return steps, meaning

    def _call(self, call: Node) -> tuple[list[Step], Meaning]:
        functions = self.effects.functions.get(called_name(call), [])
        self._calls += 1
        if len(functions) != 1 or self._depth >= _DEEPEST_CALL or self._calls > _MOST_CALLS:
            return [UNKNOWN], None
        [function] = functions
        body = function.child_by_field_name("body")
        arguments = map(self._known.meaning, effects.arguments_of(call))
        given = dict(enumerate(arguments))
        self._depth += 1
        with self._block():
            if function.type == "function_definition":  # it does not see its caller's variables
                for name in {name for block in self._declared[1:] for name in block}:
                    self._declare(name, None)
            elif "=" in field_text(function, "captures"):  # it sees them as they once were
                for name in self.effects.changed_by(self._root):
                    self._declare(name, None)
            for place, parameter in enumerate(effects.parameters_of(function)):
                self._declare(declared_name(parameter), given.get(place))
            self._result = None
            steps = without_last(RETURN, self._statement(body), or_else=UNKNOWN)
        self._depth -= 1
        has_one_result = sum(one.type == "return_statement" for one in walk(function)) == 1
        return steps, self._result if has_one_result else None

    def _check(self, call: Node) -> list[Step]:
        steps, _ = self._expression(call, None)
        text = self._known.condition(next(iter(effects.arguments_of(call)), None))
        if not (text and any(re.search(rf"\b{name}\b", str(text)) for name in self._names)):
            return steps
        self.checks[call.id] = Condition(text)
        return [*steps, self.checks[call.id]]

    def _branch(self, node: Node) -> list[Step]:
        test = node.child_by_field_name("condition")
        assert test
        steps, _ = self._expression(test, None)
        condition = self._known.condition(test)
        is_last = [
            holds_only_last(self._known.comparison(test, is_negated=is_negated), self._rounds)
            for is_negated in (False, True)
        ]
        arms = [node.child_by_field_name(name) for name in ("consequence", "alternative")]
        then, otherwise = map(self._arm, arms)
        self._known.forget(self.effects.changed_by(node))
        if then is None:
            return [*steps, *(otherwise or ())]
        for ending, other, is_in_last in (
            (then, otherwise, is_last[0]),
            (otherwise, then, is_last[1]),
        ):
            if ending == (LINE_END,) and other == () and is_in_last:
                return [*steps, LAST_LINE_END]
        if then == (LINE_END,) and not otherwise and place_of(test) == "(!inf.eof())":
            return [LINE_END]  # Only the last line may lack its end.
        return [*steps, Branch(condition, then, otherwise)] if then or otherwise else steps

    def _arm(self, node: Node | None) -> tuple[Step, ...] | None:
        """Returns None if it rejects the input."""
        if _REJECTION.match(" ".join(words(node))):
            return None
        meanings = dict(self._known.meanings)
        with self._own_names():
            steps = self._statement(node)
        self._known.meanings = meanings
        return tuple(steps)

    def _loop(self, node: Node) -> list[Step]:
        body, test = node.child_by_field_name("body"), node.child_by_field_name("condition")
        assert body
        heading = [one for one in parts_of(node) if one != body]
        if any(map(self.effects.reading_parts, heading)):
            return [UNKNOWN]
        with self._block(), self._own_names():
            self._statement(node.child_by_field_name("initializer"))
            if item := node.child_by_field_name("declarator"):
                self._declare(declared_name(item), None)
            counter = counter_of(node, self._known, self.effects)
            self._known.forget(self.effects.changed_by(node))
            unused = (one for one in "ijkrt" if f'"{one}"' not in text_of(self._root))
            index = self._free_name([*unused, "round"])
            self._known.least[index] = 1
            if counter and counter.variable:
                self._known.meanings[counter.variable] = counter.value_in(Term.named(index))
            self._rounds.append((Term.named(index), counter.times) if counter else None)
            steps = without_last(CONTINUE, self._statement(body), or_else=UNKNOWN)
            self._rounds.pop()
            may_stop = bool(jumps_out_of(body) - {"continue"})
            if node.type == "do_statement":
                steps.append(Branch(self._known.condition(test, is_negated=True), (BREAK,), ()))
        self._known.forget(self.effects.changed_by(node))
        if "seekEof" in text_of(node) and LINE_END not in every_step(steps):
            return [UNKNOWN]  # It skips any blanks, so we cannot tell where the lines end.
        if counter:
            loop = Repeat(tuple(steps), str(counter.times), index, may_stop)
            return repeated(loop, may_be_empty=not self._known.is_at_least(counter.times, 1))
        is_endless = place_of(unwrapped(test)) in ("true", "1") or node.type == "do_statement"
        until = "" if is_endless else self._known.condition(test, is_negated=True)
        return repeated(Repeat(tuple(steps), may_stop=may_stop, until=until), may_be_empty=True)

    def _declare(self, name: str, meaning: Meaning) -> None:
        self._declared[-1].setdefault(name, self._known.forget({name}))
        self._known.meanings[name] = meaning

    def _free_name(self, offered: list[str]) -> str:
        """No two values that a bound could refer to have the same name."""
        numbered = (f"{offered[0]}_{number}" for number in count(2))
        self._names.append(next(one for one in chain(offered, numbered) if one not in self._names))
        return self._names[-1]

    @contextmanager
    def _block(self) -> Iterator[None]:
        self._declared.append({})
        yield
        for name, hidden in self._declared.pop().items():
            self._known.forget({name})
            if name in hidden:
                self._known.meanings[name] = hidden[name]

    @contextmanager
    def _own_names(self) -> Iterator[None]:
        before = len(self._names)
        yield
        del self._names[before:]


def _always_runs(call: Node, whole: Node) -> bool:
    node: Node | None = call
    while node and node != whole:
        node = node.parent
        is_choice = node and node.type in ("conditional_expression", "lambda_expression")
        if is_choice or (node and field_text(node, "operator") in ("&&", "||")):
            return False
    return call.type == "call_expression"


def _name_of(place: str) -> str:
    """Makes `x_i` of `points[i].x`, and `a_i` of `a[i]`."""
    names = re.findall(r"[A-Za-z]\w*", re.sub(r"\[.*\]", "", place))
    return names[-1] + "_i" * ("[" in place) if names else ""
