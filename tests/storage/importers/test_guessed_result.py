import pytest

from judge.storage.leetcode.examples import read_examples
from judge.storage.leetcode.signature import signature_of


@pytest.mark.parametrize(
    ("sentence", "answer", "returns"),
    [
        ("Return its root.", "[1]", "TreeNode"),
        ("Return the list in any order.", "[1]", ""),
        ("Return the root of each copy.", "[[1],[1]]", "TreeNode[]"),
    ],
)
def test_a_node_is_required_only_where_the_page_asks_for_one(sentence, answer, returns):
    examples = read_examples(f"Example 1:\nInput: root = [1]\nOutput: {answer}\n")
    assert signature_of("T", f"Take a binary tree. {sentence}", "", examples).returns == returns


def test_a_parameter_has_the_name_that_the_page_uses():
    code = "class Solution:\n    def f(self, street: str, k: int) -> None:"
    examples = read_examples('Example 1:\nInput: hamsters = "H", d = 1\nOutput: "H"\n')
    signature = signature_of("T", "Feed the hamsters in k days, at distance d.", code, examples)
    assert (signature.parameters, signature.in_place) == (("hamsters", "k"), "hamsters")
