"""Chooses every size of an input, from those that were asked for and from a recipe."""

from judge.inputs.bounds import names_in
from judge.inputs.scaled.dimensions import Dimension, dimensions_of
from judge.inputs.scaled.parts import as_graph, every_field, holds_tests, rectangle
from judge.inputs.scaled.recipe import Recipe
from judge.inputs.scaled.settle import Settler
from judge.inputs.scaling import Size, Sizes
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import MAX_DIGITS, InputFormat

_HUGE: int = 10**MAX_DIGITS
_LARGE = 10  # a number that stays below this makes no difference to a cost
_USUAL_COUNT = 16  # where no count was asked for
_USUAL_CELLS = 10**6  # the most that a count that was left out multiplies another to
_EDGES_A_NODE = 3


class Planner:
    def __init__(self, format: InputFormat) -> None:
        self.dimensions = dimensions_of(format)
        self._settler = Settler(format, self.dimensions)
        fields = list(every_field(format))
        self._graphs = list(filter(None, map(as_graph, fields)))
        repeats = (one for one in fields if isinstance(one, kinds.Repeat) and holds_tests(one))
        self._test_counts = names_in(*(one.times for one in repeats))
        self._inner_counts = names_in(*(width for one in fields for width in rectangle(one)[1:]))
        self._ends = {one.name: self._ends_of(one) for one in self.dimensions}
        self._edge_counts = names_in(*(graph.edges for graph in self._graphs))
        self._edge_counts -= names_in(*(graph.nodes for graph in self._graphs))
        self.changing = sorted(
            (one for one in self.dimensions if self._can_change(one)),
            key=lambda one: self._rank(one, format.size),
        )
        self._by_priority = sorted(self.changing, key=lambda one: not one.is_count)
        self._nodes = self._node_numbers()
        has_counts = any(one.is_count for one in self.changing)
        self.sizes = {
            one.name: self._size(one)
            for one in self.changing
            if self._is_size(one, has_counts) or self._is_main(one, format.size)
        }

    def numbers(self, recipe: Recipe, sizes: Sizes) -> dict[str, int] | None:
        """Returns None if nothing fits. It leaves out the largest values that were left out."""
        asked = {
            one.name: max(size.least, min(sizes[one.name], size.most)) // one.unit
            for one in self._by_priority
            if (size := self.sizes.get(one.name)) and one.name in sizes
        }
        counts = (count for name, count in asked.items() if self.sizes[name].kind == "count")
        lead = max(counts, default=_USUAL_COUNT)
        wishes = {one.name: self._wish(one, recipe, lead) for one in self.dimensions} | asked
        numbers = self._settler.settle(wishes, list(asked))
        if numbers is None:
            return None
        lowered = {
            one.name: self._lowered(one, recipe, numbers[one.name], one.name in asked)
            for one in self.changing
            if one.role == "number"
        }
        if any(numbers[name] != number for name, number in lowered.items()):
            numbers = self._settler.settle(wishes | numbers | lowered, list(asked)) or numbers
        free = {one.name for one in self.dimensions if one.role == "value"} - asked.keys()
        return {name: number for name, number in numbers.items() if name not in free}

    def _wish(self, one: Dimension, recipe: Recipe, lead: int) -> int:
        """Counts keep pace with `lead`, the largest that was asked for."""
        if self._counts_tests(one):
            return 1
        if not one.is_count:
            typical = "least" if self._nodes[:1] == [one] else "greatest"
            return -_HUGE if recipe.get(one.name, "size", typical) == "least" else _HUGE
        for graph in self._graphs:
            if graph.edges.expression == one.variable:
                is_tree = recipe.get(graph.name, "form") not in ("", "layered")
                return lead - 1 if is_tree else _EDGES_A_NODE * lead
        is_inner = one.role in ("row", "word") or one.variable in self._inner_counts
        return min(lead, _USUAL_CELLS // max(lead, 1)) if is_inner else lead

    def _lowered(self, one: Dimension, recipe: Recipe, most: int, is_asked: bool) -> int:
        """A number that a count bounds is typically half of that, as k is in k * (n - k)."""
        option = recipe.get(one.name, "size")
        if option == "prime":
            return _prime_up_to(most)
        if one in self._nodes[2:] and not option:  # after a start and a goal
            return most // self._nodes.index(one)
        is_bounded = self._is_tied_to_count(one) and one not in self._nodes
        if not is_asked and (option == "half" or (not option and is_bounded)):
            return (most + 1) // 2
        return most

    def _is_tied_to_count(self, number: Dimension) -> bool:
        return any(
            one.variable in names_in(number.range.max) or number.variable in names_in(one.range.min)
            for one in self.dimensions
            if one.is_count
        )

    def _node_numbers(self) -> list[Dimension]:
        """Returns the numbers that seem to name a node of a graph."""
        return [
            one
            for one in self.dimensions
            for graph in self._graphs[:1]
            if one.role == "number"
            and one.range.min.expression == graph.first
            and names_in(one.range.max) == names_in(graph.nodes) != set()
        ]

    def _ends_of(self, dimension: Dimension) -> tuple[int, int]:
        """Returns the least and the greatest that it can be, whatever the others must be then."""
        found = []
        for own in -_HUGE, _HUGE:
            for others in -_HUGE, _HUGE:
                wishes = {one.name: others for one in self.dimensions} | {dimension.name: own}
                if numbers := self._settler.settle(wishes):
                    found.append(numbers[dimension.name])
        return min(found, default=0), max(found, default=0)

    def _can_change(self, one: Dimension) -> bool:
        least, most = self._ends[one.name]
        is_derived = one.range.exact and one.role != "value"
        return least < most and not is_derived and not self._counts_tests(one)

    def _counts_tests(self, one: Dimension) -> bool:
        return one.role == "count" and one.variable in self._test_counts

    def _is_size(self, one: Dimension, has_counts: bool) -> bool:
        most = self._ends[one.name][1]
        if one.is_count or (one.role == "number" and not has_counts):
            return most > 1
        return most >= _LARGE and one not in self._nodes

    def _is_main(self, one: Dimension, main: str | None) -> bool:
        return one.field.name == main and one.role in ("count", "number", "length")

    def _rank(self, one: Dimension, main: str | None) -> tuple[bool, ...]:
        """Edges come after their nodes, even if they are the main size."""
        is_later = one.role in ("row", "word") or one.variable in self._edge_counts
        is_first = self._is_main(one, main) and not is_later
        return not is_first, one.role == "value", not one.is_count, is_later

    def _size(self, one: Dimension) -> Size:
        least, most = self._ends[one.name]
        if one.role in ("number", "value"):
            return Size(one.name, one.role, max(least, min(0, most)), most)
        return Size(one.name, "count", least * one.unit, most * one.unit)


def _prime_up_to(most: int) -> int:
    """Uses Fermat's test. Its rare mistake would only make an input easier."""
    for number in range(most, 1, -1):
        if all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7) if base < number):
            return number
    return most
