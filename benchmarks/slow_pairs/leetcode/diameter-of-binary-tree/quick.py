class Solution:
    def diameterOfBinaryTree(self, root):
        best, nodes, height = 0, [root], {None: 0}
        for node in nodes:
            nodes.extend(filter(None, (node.left, node.right)))
        for node in reversed(nodes):
            left, right = height[node.left], height[node.right]
            best, height[node] = max(best, left + right), 1 + max(left, right)
        return best
