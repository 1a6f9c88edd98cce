class Solution:
    def wordBreak(self, s, wordDict):
        words, splits = set(wordDict), [True]
        for end in range(1, len(s) + 1):
            starts = range(max(0, end - 20), end)
            splits.append(any(splits[at] and s[at:end] in words for at in starts))
        return splits[-1]
