"""Rewrites a Java program so that it reports its first integer overflow, and then ends.

Each operand goes through a method that returns it, so the types and the order stay as they were.
"""

from collections.abc import Iterator

from tree_sitter import Node

from judge.analysis.mutants.code import Edit
from judge.features.why.causes.editing import Syntax, edited, line_of, surrounded
from judge.judging.harness.syntax import field_text, text_of, walk
from judge.model.source import Solution

REPORT = r"judge overflow: (?P<line>\d+) (?P<type>int|long)"

_EFFECTS = ("method_invocation", "update_expression", "assignment_expression")
_CHECKS = """
class JudgeChecks {
    static Object held;
    static <T> T left(T a) { held = a; return a; }
    static <T> T right(Object a, String sign, int line, T b) {
        if (!isWhole(a) || !isWhole(b)) return b;
        long x = ((java.lang.Number) a).longValue(), y = ((java.lang.Number) b).longValue();
        boolean isLong = a instanceof Long || (b instanceof Long && !sign.endsWith("="));
        try {
            long exact = sign.startsWith("+") ? Math.addExact(x, y)
                : sign.startsWith("-") ? Math.subtractExact(x, y) : Math.multiplyExact(x, y);
            if (!isLong) narrowed(line, exact);
        } catch (ArithmeticException overflow) {
            report(line, "long");
        }
        return b;
    }
    static long narrowed(int line, long a) { if (a != (int) a) report(line, "int"); return a; }
    static double narrowed(int line, double a) { narrowed(line, (long) a); return a; }
    static <T> T narrowed(int line, T a) { return a; }
    static boolean isWhole(Object a) { return a instanceof Integer || a instanceof Long; }
    static void report(int line, String type) {
        System.err.println("judge overflow: " + line + " " + type);
        Runtime.getRuntime().halt(0);
    }
}
"""


def checked(file: Syntax) -> Solution:
    nodes = walk(file.root, enters=lambda node: node.type != "switch_label")
    edits = [edit for node in nodes for edit in _checks(node)]
    return edited(file, [*edits, file.appended(_CHECKS)])


def _checks(node: Node) -> Iterator[Edit]:
    if node.type == "cast_expression" and field_text(node, "type") == "int":
        yield surrounded(node.children[-1], f" JudgeChecks.narrowed({line_of(node)}, ", ")")
    left, operator, right = map(node.child_by_field_name, ("left", "operator", "right"))
    if not (left and operator and right):
        return
    sign = text_of(operator)
    if sign in ("+", "-", "*"):
        yield surrounded(left, " JudgeChecks.left(", ")")
        known = "JudgeChecks.held"  # which is read before the right operand can change it
    elif sign in ("+=", "-=", "*=") and not any(one.type in _EFFECTS for one in walk(left)):
        known = (left.text or b"").decode("latin-1")
    else:
        return
    yield surrounded(right, f' JudgeChecks.right({known}, "{sign}", {line_of(operator)}, ', ")")
