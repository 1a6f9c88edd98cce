# A search with no memo is slow when the text splits in many ways, and each fails at the end.
class Solution:
    def wordBreak(self, s, wordDict):
        def splits(at):
            return at == len(s) or any(
                s.startswith(word, at) and splits(at + len(word)) for word in wordDict
            )

        return splits(0)
