# To measure the height again at each node is slow in a tree that is a path.
import sys

sys.setrecursionlimit(10**5)


def height(node):
    return 1 + max(height(node.left), height(node.right)) if node else 0


class Solution:
    def diameterOfBinaryTree(self, root):
        best, nodes = 0, [root]
        for node in nodes:
            best = max(best, height(node.left) + height(node.right))
            nodes.extend(filter(None, (node.left, node.right)))
        return best
